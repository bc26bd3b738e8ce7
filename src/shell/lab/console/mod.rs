//! The Lua console: one line being typed, and those before it with their answers.

mod completion;
mod line;
mod names;

use serde_json::{Value, json};

use super::panel::request;
use crate::game::Deed;
use crate::shell::play::Play;
use crate::shell::widgets::{Words, text};
use completion::Unfinished;
use line::Line;
use names::Names;

const MOST_KEPT: usize = 100;
const MOST_SHOWN: usize = 30;
const MOST_OFFERED: usize = 60;

struct Exchange {
    line: String,
    /// Or its error.
    answer: Result<String, String>,
    /// The names that it gave, if they were not kept.
    refused: Option<Vec<String>>,
}

#[derive(Default)]
pub struct Console {
    pub is_typing: bool,
    line: Line,
    /// What was being typed before the arrows went into the history.
    draft: Line,
    history: Vec<Exchange>,
    /// How far back in the history the arrows have gone.
    recalled: usize,
    names: Names,
    /// The names that Tab could not choose between, until the next key.
    offered: Vec<String>,
}

impl Play {
    pub(in crate::shell) fn type_key(&mut self, key: &str) {
        self.lab.console.offered.clear();
        if key == "tab" && !self.lab.console.line.text().is_empty() {
            return self.complete();
        }
        let Some(line) = self.lab.console.type_key(key) else { return };
        let before = self.session.run.snapshot().hash.clone();
        let (answer, refused) = match self.session.perform(Deed::Typed(self.lab.console.names.code_for(&line))) {
            Ok((answer, progress)) => {
                let refused = self.lab.console.names.learn(&line, self.session.run.snapshot().hash != before).err();
                self.advance(progress);
                (Ok(answer.as_str().unwrap_or_default().into()), refused)
            }
            Err(rejection) => (Err(rejection.into_diagnostic().message().into()), None),
        };
        let history = &mut self.lab.console.history;
        history.push(Exchange { line, answer, refused });
        history.drain(..history.len().saturating_sub(MOST_KEPT));
    }

    fn complete(&mut self) {
        let Console { line, names, offered, .. } = &mut self.lab.console;
        let Some(unfinished) = Unfinished::before(line.around_caret().0) else { return };
        // An owner that fails has no fields to offer. Running the line will say why.
        let code = unfinished.owner.map(|owner| names.code_for(owner));
        let mut known = self.session.run.field_names(code.as_deref()).unwrap_or_default();
        if code.is_none() {
            known.extend(names.all());
        }
        let (letters, fitting) = unfinished.finish(known);
        line.insert(&letters);
        if fitting.len() > 1 {
            *offered = fitting;
        }
    }
}

impl Console {
    /// Gives the line to run when Enter is pressed.
    fn type_key(&mut self, key: &str) -> Option<String> {
        match key.strip_prefix("shift+").unwrap_or(key) {
            "enter" if !self.line.text().trim().is_empty() => {
                self.recalled = 0;
                return Some(std::mem::take(&mut self.line).text().into());
            }
            "escape" | "tab" => self.is_typing = false,
            "up" if self.recalled < self.history.len() => self.recall(self.recalled + 1),
            "down" if self.recalled > 0 => self.recall(self.recalled - 1),
            key => self.line.edit(key),
        }
        None
    }

    fn recall(&mut self, back: usize) {
        if std::mem::replace(&mut self.recalled, back) == 0 {
            self.draft = self.line.clone();
        }
        let recalled = self.history.get(self.history.len() - back);
        self.line = recalled.map_or_else(|| self.draft.clone(), |exchange| Line::of(&exchange.line));
    }

    fn help(&self, words: Words) -> Value {
        if self.offered.is_empty() {
            return words.text(if self.is_typing { "lab.typing" } else { "lab.not_typing" }, "small", "muted");
        }
        let more = if self.offered.len() > MOST_OFFERED { ", …" } else { "" };
        text(&(self.offered[..self.offered.len().min(MOST_OFFERED)].join(", ") + more), "code", "muted")
    }

    /// The newest answer stands right under the prompt.
    pub fn widgets(&self, words: Words) -> Vec<Value> {
        let (before, after) = self.line.around_caret();
        let prompt = format!("> {before}{}{after}", if self.is_typing { "│" } else { "" });
        let color = if self.is_typing { "accent" } else { "muted" };
        let mut widgets = vec![
            json!({
                "type": "column", "id": "lab:prompt", "style": "inset",
                "action": request("type", json!({})), "children": [text(&prompt, "code", color)],
            }),
            self.help(words),
        ];
        for Exchange { line, answer, refused } in self.history.iter().rev().take(MOST_SHOWN) {
            let mut children = vec![
                text(&format!("> {line}"), "code", "muted"),
                answer.as_ref().map_or_else(|error| text(error, "code", "bad"), |value| text(value, "code", "good")),
            ];
            children.extend(refused.iter().map(|names| {
                text(&words.say("lab.name_not_kept", json!({ "names": names.join(", ") })), "small", "warning")
            }));
            widgets.push(json!({ "type": "column", "gap": 0, "children": children }));
        }
        widgets
    }
}
