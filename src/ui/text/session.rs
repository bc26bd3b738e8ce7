//! Obeys typed lines, and says what has changed.

use std::rc::Rc;

use serde_json::Value;

use super::board::{cell_named, describe_cell};
use super::page::{Control, Page, wrap};
use crate::ui::cue::Effect;
use crate::ui::key::Key;
use crate::ui::{App, Input, Widget};

#[derive(Default)]
pub struct Session {
    /// The screen and overlay that `page` was made from.
    trees: Option<(Rc<Widget>, Option<Rc<Widget>>)>,
    page: Page,
    run: u64,
    carried: Option<Value>,
    /// The answer to the last line, if one is owed.
    reply: Option<String>,
}

impl Session {
    /// New log lines and banners, the screen if it has changed, any reply, and a prompt.
    pub fn catch_up(&mut self, app: &mut dyn App) -> String {
        if std::mem::replace(&mut self.run, app.session()) != self.run {
            self.carried = None;
        }
        let (screen, overlay) = (app.screen(), app.overlay());
        let mut said = String::new();
        for cue in app.take_cues() {
            match cue.effect {
                Effect::Log(line) => said += &format!("{}\n", line.text),
                Effect::Banner(banner) => {
                    said += &format!("*** {} ***\n", banner.text);
                    said.extend(banner.detail.map(|detail| detail + "\n"));
                }
                _ => {}
            }
        }
        if app.finished() {
            return said;
        }
        let is_first = self.trees.is_none();
        let address = |tree: &Option<Rc<Widget>>| tree.as_ref().map(Rc::as_ptr);
        if self.trees.as_ref().is_none_or(|old| !Rc::ptr_eq(&old.0, &screen) || address(&old.1) != address(&overlay)) {
            let page = Page::new(&screen, overlay.as_deref(), &|key| app.text(key));
            if page.text != self.page.text {
                said += &format!("\n{}", page.text);
            }
            (self.page, self.trees) = (page, Some((screen, overlay)));
            said += &self.tell_hints(app);
        }
        let reply = self.reply.take().or_else(|| is_first.then(|| app.text("riftloom:text_hint")));
        if reply.is_some() || !said.is_empty() {
            said.extend(reply.filter(|reply| !reply.is_empty()).map(|reply| reply + "\n"));
            said += "> ";
        }
        said
    }

    /// Printing a hint dismisses it.
    fn tell_hints(&self, app: &mut dyn App) -> String {
        let mut told = String::new();
        for hint in &self.page.hints {
            if app.wants_hint(&hint.id) {
                let line = app.text("riftloom:text_hint_line").replace("{text}", &hint.text);
                told += &(wrap(&line).join("\n") + "\n");
                app.input(Input::Command(hint.dismissal()));
            }
        }
        told
    }

    pub fn obey(&mut self, app: &mut dyn App, line: &str) {
        let reply = match line {
            _ if app.awaits_key() => key_named(line).map(|key| {
                app.take_key(key);
                String::new()
            }),
            _ if app.is_typing() => {
                let letters = line.chars().filter(|_| line != "escape").map(String::from);
                letters
                    .chain([if line == "escape" { line } else { "enter" }.into()])
                    .for_each(|key| app.type_key(&key));
                Some(String::new())
            }
            "" => Some(String::new()),
            "help" => Some(app.text("riftloom:text_help")),
            "look" => Some(self.page.text.trim_end().to_owned()),
            "escape" | "esc" if self.carried.take().is_some() => Some(app.text("riftloom:text_put_back")),
            _ => match line.strip_prefix('?').filter(|subject| !subject.is_empty()) {
                Some(subject) => self.inspect(app, subject.trim()),
                None => self.press(app, line),
            },
        };
        let unknown =
            || app.text("riftloom:text_unknown").replace("{input}", &line.chars().take(40).collect::<String>());
        self.reply = Some(reply.unwrap_or_else(unknown));
    }

    /// What a number, a cell or a key stands for, with the cell.
    fn find<'a>(page: &'a Page, word: &str) -> Option<(&'a Control, Option<usize>)> {
        let numbered = || Some((page.numbered.get(word.parse::<usize>().ok()?.checked_sub(1)?)?, None));
        let cell = || {
            let control = page.board.as_ref()?;
            Some((control, Some(cell_named(control.widget.board()?, word)?)))
        };
        let keyed = || {
            let having = |wanted: &dyn Fn(&Key) -> bool| {
                let keyed = page.keyed.iter().filter(|control| control.widget.keys.iter().any(wanted));
                keyed.min_by_key(|control| control.disabled)
            };
            // Hints and help pages name a key as a button shows it.
            let named = key_named(word);
            let control = having(&|key| Some(*key) == named).or_else(|| having(&|key| key.caption() == word))?;
            Some((control, control.widget.board().and_then(|board| board.cursor)))
        };
        numbered().or_else(cell).or_else(keyed)
    }

    fn press(&mut self, app: &mut dyn App, word: &str) -> Option<String> {
        let (Control { widget, disabled }, cell) = Session::find(&self.page, word)?;
        if *disabled {
            return Some(tooltip(app, widget).unwrap_or_else(|| app.text("riftloom:text_refused")));
        }
        if !widget.is_pressable() {
            return self.inspect(app, word);
        }
        // A pointer arrives on a thing before it presses it.
        widget.hovered(cell).into_iter().for_each(|input| app.input(input));
        if let Some(input) = self.carried.take().and_then(|carried| widget.dropped(&carried, cell)) {
            app.input(input);
            return Some(String::new());
        }
        widget.pressed(cell).into_iter().for_each(|input| app.input(input));
        self.carried = widget.drag.clone();
        let carrying = || app.text("riftloom:text_carrying").replace("{name}", &widget.label());
        Some(if self.carried.is_some() { carrying() } else { String::new() })
    }

    fn inspect(&self, app: &mut dyn App, word: &str) -> Option<String> {
        let (control, cell) = Session::find(&self.page, word)?;
        let mut widget = control.widget.clone();
        if let Some(input) = widget.hovered(cell) {
            app.input(input);
            // A board's tooltip is about the cell that is now hovered.
            let screen = app.screen();
            let renewed =
                screen.walk().find(|new| new.board().is_some() && widget.board().is_some() && new.id == widget.id);
            widget = renewed.cloned().unwrap_or(widget);
        }
        let about_cell =
            widget.board().zip(cell.filter(|cell| widget.board().is_some_and(|board| *cell < board.tiles.len())));
        let about_cell = about_cell.map(|(board, cell)| describe_cell(board, cell, &|key| app.text(key)));
        let told: Vec<String> = about_cell.into_iter().chain(tooltip(app, &widget)).collect();
        Some(if told.is_empty() && widget.hover.is_none() {
            app.text("riftloom:text_nothing_more")
        } else {
            told.join("\n")
        })
    }
}

fn key_named(word: &str) -> Option<Key> {
    let name = word.strip_prefix("key ").unwrap_or(word).trim();
    if name == "esc" { Some(Key::ESCAPE) } else { name.parse().ok() }
}

fn tooltip(app: &dyn App, widget: &Widget) -> Option<String> {
    widget.tooltip.as_ref().map(|tooltip| Page::tooltip(tooltip, &|key| app.text(key)))
}
