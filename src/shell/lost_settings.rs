//! Tells the player, once at the start, that their settings file cannot be read.

use std::sync::Arc;

use serde_json::{Value, json};

use super::widgets::{Words, backdrop, build, dialog};
use super::{Dialog, Next};
use crate::diagnostic::Diagnostic;
use crate::game::Preferences;
use crate::script::Sources;
use crate::ui::Widget;

pub(super) struct LostSettings {
    sources: Arc<Sources>,
    error: Diagnostic,
}

impl LostSettings {
    pub fn if_so(sources: &Arc<Sources>) -> Option<LostSettings> {
        Preferences::read_latest().err().map(|error| LostSettings { sources: sources.clone(), error })
    }
}

impl Dialog for LostSettings {
    fn sources(&self) -> &Arc<Sources> {
        &self.sources
    }

    fn act(&mut self, _action: &Value) -> Next {
        Next::Back
    }

    fn screen(&self) -> Widget {
        let words = Words(&self.sources);
        let mut resume = words.button("resume", "primary", &["escape"]);
        resume["focus"] = true.into();
        let children = vec![
            words.text("settings_lost", "heading", "warning"),
            words.text("settings_lost_so", "body", "muted"),
            words.errors(std::slice::from_ref(&self.error), 200),
            json!({ "type": "row", "justify": "end", "children": [resume] }),
        ];
        build(&json!({ "type": "stack", "children": [backdrop(), dialog(900, children)] }))
    }
}
