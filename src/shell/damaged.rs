//! Opens one of the player's own saves. If it cannot be read, they are told why, and offered the one before it.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use super::opening::PlayOptions;
use super::widgets::{Words, backdrop, build, dialog};
use super::{Dialog, Next, changes, engine_command, slots};
use crate::diagnostic::Diagnostic;
use crate::game::{Loader, Rules, Save};
use crate::script::Sources;
use crate::ui::Widget;

struct Damaged {
    loader: Loader,
    rules: Rules,
    path: PathBuf,
    options: PlayOptions,
    error: Diagnostic,
    has_previous: bool,
}

pub(super) fn open_from_launcher(loader: Loader, rules: Rules, slot: &str) -> Result<Next, Diagnostic> {
    let path = slots::path(&rules.sources().mods.name, slot);
    open_slot(loader, rules, path, PlayOptions { scratch: slot == slots::SCRATCH_SLOT, ..PlayOptions::default() })
}

pub(super) fn open_slot(loader: Loader, rules: Rules, path: PathBuf, options: PlayOptions) -> Result<Next, Diagnostic> {
    let error = match Save::read(&path) {
        Ok(save) => return changes::open_save(loader, rules, path, save, options),
        Err(error) => error,
    };
    let has_previous = Save::only_previous_is_whole(&path);
    Ok(Next::Ask(Box::new(Damaged { loader, rules, path, options, error, has_previous })))
}

impl Damaged {
    /// Writing sets the damaged file aside.
    fn restore(&mut self) -> Result<Next, Diagnostic> {
        let save = Save::read(&Save::previous(&self.path))?;
        save.write(&self.path)?;
        self.has_previous = false;
        changes::open_save(self.loader.again(), self.rules.clone(), self.path.clone(), save, self.options.clone())
    }
}

impl Dialog for Damaged {
    fn sources(&self) -> &Arc<Sources> {
        self.rules.sources()
    }

    fn act(&mut self, action: &Value) -> Next {
        let next = if self.has_previous && engine_command(action) == Some("previous") {
            self.restore()
        } else {
            Ok(Next::Back)
        };
        next.unwrap_or_else(|error| {
            self.error = error;
            Next::Stay
        })
    }

    fn screen(&self) -> Widget {
        let words = Words(self.sources());
        let mut buttons = vec![words.button("back", "normal", &["escape"])];
        buttons.extend(self.has_previous.then(|| words.button("previous", "primary", &[])));
        let children = vec![
            words.text("cannot_open", "heading", "bad"),
            words.text(if self.has_previous { "has_previous" } else { "left_as_it_is" }, "body", "muted"),
            words.errors(std::slice::from_ref(&self.error), 380),
            json!({ "type": "row", "justify": "end", "children": buttons }),
        ];
        build(&json!({ "type": "stack", "children": [backdrop(), dialog(900, children)] }))
    }
}
