//! The Lua console: one line being typed, and those before it with their answers.

use serde_json::{Value, json};

use super::panel::request;
use crate::diagnostic::Diagnostic;
use crate::shell::widgets::{Words, clipped, text};

const MOST_KEPT: usize = 100;
const MOST_SHOWN: usize = 30;

#[derive(Default)]
pub struct Console {
    pub is_typing: bool,
    line: String,
    /// Each line with its answer, or its error.
    history: Vec<(String, Result<String, String>)>,
    /// How far back in the history the arrows have gone.
    recalled: usize,
}

impl Console {
    /// Gives the line to run when Enter is pressed.
    pub fn type_key(&mut self, key: &str) -> Option<String> {
        match key.strip_prefix("shift+").unwrap_or(key) {
            "enter" if !self.line.trim().is_empty() => return Some(self.line.clone()),
            "escape" | "tab" => self.is_typing = false,
            "backspace" => drop(self.line.pop()),
            "ctrl+u" => self.line.clear(),
            "space" => self.line.push(' '),
            "up" => self.recall(self.recalled + 1),
            "down" => self.recall(self.recalled.saturating_sub(1)),
            letter if letter.chars().count() == 1 => self.line.push_str(letter),
            _ => {}
        }
        None
    }

    fn recall(&mut self, back: usize) {
        self.recalled = back.min(self.history.len());
        self.line =
            self.history.get(self.history.len() - self.recalled).map(|(line, _)| line.clone()).unwrap_or_default();
    }

    pub fn answer(&mut self, result: Result<&Value, &Diagnostic>) {
        let answer = result.map(|value| value.as_str().unwrap_or_default().to_owned());
        self.history.push((std::mem::take(&mut self.line), answer.map_err(|error| error.message().into())));
        self.history.drain(..self.history.len().saturating_sub(MOST_KEPT));
        self.recalled = 0;
    }

    /// The newest answer stands right under the prompt.
    pub fn widgets(&self, words: Words) -> Vec<Value> {
        let prompt = format!("> {}{}", clipped(&self.line), if self.is_typing { "█" } else { "" });
        let color = if self.is_typing { "accent" } else { "muted" };
        let mut widgets = vec![
            json!({
                "type": "column", "id": "lab:prompt", "style": "inset",
                "action": request("type", json!({})), "children": [text(&prompt, "code", color)],
            }),
            words.text(if self.is_typing { "lab.typing" } else { "lab.not_typing" }, "small", "muted"),
        ];
        for (line, answer) in self.history.iter().rev().take(MOST_SHOWN) {
            let answer =
                answer.as_ref().map_or_else(|error| text(error, "code", "bad"), |value| text(value, "code", "good"));
            widgets.push(json!({ "type": "column", "gap": 0, "children": [text(&format!("> {line}"), "code", "muted"), answer] }));
        }
        widgets
    }
}
