//! What a run shows: its widget tree, its view state and the cues for its events. None of it changes the state.

use std::rc::Rc;

use mlua::Value as LuaValue;
use serde_json::{Value, json};

use super::run::{Run, list};
use crate::diagnostic::Diagnostic;
use crate::script::plain::{self, Purpose};
use crate::ui::{Cue, Unread, Widget};

impl Run {
    /// A missing sprite is an error only in a guarded run: a player is better served by a placeholder.
    pub fn view(&mut self) -> Result<Widget, Diagnostic> {
        self.look("a view", |run| {
            let screen = run.widget(&run.vm().call("view", &run.handle)?, None)?;
            let missing = run.guarded.then(|| run.rules.sources().missing_sprite(&screen)).flatten();
            missing.map_or(Ok(screen), |problem| Err(run.vm().fault(&problem)))
        })
    }

    /// For a front end. Unless the run is guarded, a tooltip is built, read and checked only when it is needed.
    pub fn screen(&mut self) -> Result<Widget, Diagnostic> {
        if self.guarded {
            return self.view();
        }
        self.look("a view", |run| {
            let screen: LuaValue = run.vm().call("screen", &run.handle)?;
            let (kept, rules) = (screen.clone(), run.rules.clone());
            let unread = Unread::new(move |trail| {
                let tooltip = plain::tooltip_at(&kept, trail).unwrap_or_default();
                let built = rules.vm.call("tooltip", tooltip);
                let tree = built.and_then(|built| rules.vm.read(&built, Purpose::Widgets, "a tooltip"));
                match tree.map_err(|error| error.to_string())? {
                    Value::String(text) => rules.sources().widget(&json!({ "type": "text", "text": text })),
                    tree => rules.sources().widget(&tree),
                }
            });
            run.widget(&screen, Some(&unread))
        })
    }

    fn widget(&self, tree: &LuaValue, unread: Option<&Rc<Unread>>) -> Result<Widget, Diagnostic> {
        let read = plain::to_widget(tree, &self.rules.sources().controls, unread);
        read.map_err(|breach| self.vm().breach("the view", &breach))?.map_err(|problem| self.vm().fault(&problem))
    }

    /// Hands a widget's action to the scene, which may answer with a command.
    pub fn input(&mut self, action: &Value) -> Result<Option<Value>, Diagnostic> {
        let command = self.look("`input`", |run| run.ask("input", run.vm().write(action)?))?;
        Ok((!command.is_null()).then_some(command))
    }

    /// The tree of one of the lab's tools, which is `null` if it has nothing to show.
    pub fn tool_view(&mut self, tool: &str, traces: Value) -> Result<Value, Diagnostic> {
        self.look("a tool's view", |run| {
            let tree = run.vm().call("tool_view", (&run.handle, tool, run.vm().write(&traces)?))?;
            let tree = run.vm().read(&tree, Purpose::Widgets, "the view")?;
            let problem = run.rules.sources().widget(&tree).err().filter(|_| !tree.is_null());
            problem.map_or(Ok(tree), |problem| Err(run.vm().fault(&problem)))
        })
    }

    /// The lines that events put in the log.
    pub fn log_lines(&mut self, events: Vec<Value>) -> Result<Vec<String>, Diagnostic> {
        Ok(self.present(events)?.iter().filter_map(Cue::log_line).map(String::from).collect())
    }

    /// A missing sound is likewise an error only in a guarded run.
    pub fn present(&mut self, events: Vec<Value>) -> Result<Vec<Cue>, Diagnostic> {
        self.look("a presenter", |run| {
            let cues = run.vm().call("present", (&run.handle, run.vm().write(&Value::Array(events))?, run.guarded))?;
            let cues = list(run.vm().read(&cues, Purpose::Widgets, "a cue")?);
            cues.iter().map(|cue| Cue::from_json(cue).map_err(|problem| run.vm().fault(&problem))).collect()
        })
    }

    /// Selections, open menus and the like, for each scene. What is not plain is left behind.
    pub fn view_state(&self) -> Value {
        self.get("views", Purpose::Message, "the view state").unwrap_or(Value::Array(Vec::new()))
    }

    pub fn set_view_state(&self, views: &Value) -> Result<(), Diagnostic> {
        self.set("views", self.vm().write(views)?)
    }

    pub fn clear_view_state(&self) -> Result<(), Diagnostic> {
        self.set_view_state(&Value::Array(Vec::new()))
    }
}
