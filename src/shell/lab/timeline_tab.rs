//! The commands around the present one, each with what came of it.

use std::rc::Rc;

use serde_json::{Value, json};

use super::deeds;
use super::panel::request;
use crate::shell::play::Play;
use crate::shell::widgets::{Words, text};

const ROWS_AHEAD: usize = 8;
const MOST_ROWS: usize = 40;
const MOST_LINES: usize = 3;

/// The events of each moment on show with their log lines, which are too dear to work out for every frame.
pub type Logs = Vec<(Rc<[Value]>, Vec<String>)>;

impl Play {
    pub(super) fn timeline_tab(&mut self) -> Vec<Value> {
        let timeline = &self.session.timeline;
        let (now, known) = (timeline.now, std::mem::take(&mut self.lab.logs));
        let around = timeline.moments.iter().enumerate().take(now + ROWS_AHEAD + 1).rev().take(MOST_ROWS);
        let around: Vec<_> =
            around.map(|(index, moment)| (index, moment.deed.clone(), moment.events.clone())).collect();
        let mut rows = Vec::new();
        for (index, deed, events) in around {
            let log = known.iter().find(|(known, _)| Rc::ptr_eq(known, &events)).map(|(_, lines)| lines.clone());
            let log = log.unwrap_or_else(|| self.lines_of(&events));
            let words = Words(self.sources());
            let title = deeds::title(deed.as_ref(), words);
            let mut lines = vec![text(&title, "body", if index <= now { "text" } else { "muted" })];
            lines.extend(log.iter().take(MOST_LINES).map(|line| text(line, "small", "muted")));
            let rest = log.len().checked_sub(MOST_LINES + 1).map(|rest| json!({ "count": rest + 1 }));
            lines.extend(rest.map(|rest| text(&words.say("lab.more", rest), "small", "muted")));
            let number = json!({ "type": "text", "text": index.to_string(), "color": "accent", "width": 40 });
            rows.push(json!({
                "type": "row", "id": format!("lab:moment:{index}"), "padding": 5, "align": "start",
                "selected": index == now, "action": request("seek", json!({ "to": index })),
                "tooltip": deed.map_or(false.into(), |deed| text(&deeds::spelling(&deed), "code", "text")),
                "children": [number, { "type": "column", "grow": 1, "gap": 1, "children": lines }],
            }));
            self.lab.logs.push((events, log));
        }
        vec![json!({ "type": "column", "style": "inset", "gap": 0, "group": true, "children": rows })]
    }
}
