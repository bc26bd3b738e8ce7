//! A scripted app, and a driver that plays it with no display.

use std::collections::VecDeque;
use std::rc::Rc;

use serde_json::{Value, json};

use super::geometry::{Point, point};
use super::{App, Comfort, Cue, Event, Input, Key, Ui, Widget};
use crate::sounds::Sounds;
use crate::sprites::Sprites;

pub fn widget(tree: Value) -> Rc<Widget> {
    Rc::new(Widget::from_json(&tree).unwrap())
}

pub fn cues(list: Value) -> Vec<Cue> {
    list.as_array().unwrap().iter().map(|cue| Cue::from_json(cue).unwrap()).collect()
}

/// `base` with the fields of `more`.
pub fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

pub fn column(children: Value) -> Value {
    json!({ "type": "column", "children": children })
}

/// A button whose id and action are its text.
pub fn button(text: &str) -> Value {
    json!({ "type": "button", "id": text, "text": text, "action": { "press": text } })
}

/// Four columns and three rows of grass, with a hero on `cell`.
pub fn board(cell: usize) -> Value {
    json!({
        "type": "board", "id": "map", "columns": 4, "rows": 3, "tiles": vec!["."; 12],
        "legend": { ".": { "glyph": ".", "name": "Grass" } }, "action": { "press": "map" },
        "pieces": [{ "id": 7, "cell": cell, "sprite": "a:hero", "name": "Hero", "bar": { "value": 8, "max": 10 } }],
    })
}

#[derive(Default)]
pub struct Script {
    pub screen: Rc<Widget>,
    pub overlay: Option<Rc<Widget>>,
    pub cues: Vec<Cue>,
    /// The screen and the cues that each coming input leads to.
    pub replies: VecDeque<(Rc<Widget>, Vec<Cue>)>,
    pub received: Vec<Value>,
    pub session: u64,
    pub closed: bool,
    pub wants_hints: bool,
    pub comfort: Comfort,
    pub side_width: f32,
    sprites: Sprites,
    sounds: Sounds,
}

impl Script {
    pub fn showing(tree: Value) -> Script {
        Script { screen: widget(tree), ..Script::default() }
    }
}

impl App for Script {
    fn poll(&mut self) {}

    fn screen(&mut self) -> Rc<Widget> {
        Rc::clone(&self.screen)
    }

    fn overlay(&mut self) -> Option<Rc<Widget>> {
        self.overlay.clone()
    }

    fn input(&mut self, input: Input) {
        self.received.push(match input {
            Input::Command(command) => json!({ "command": command }),
            Input::Action(action) => action,
            Input::File(path) => json!({ "file": path }),
        });
        if let Some(reply) = self.replies.pop_front() {
            (self.screen, self.cues) = reply;
        }
    }

    fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }

    fn session(&self) -> u64 {
        self.session
    }

    fn sprites(&self) -> &Sprites {
        &self.sprites
    }

    fn sounds(&self) -> &Sounds {
        &self.sounds
    }

    fn comfort(&self) -> Comfort {
        self.comfort
    }

    fn side_width(&self) -> f32 {
        self.side_width
    }

    fn text(&self, key: &str) -> String {
        let texts: Value = ron::from_str(include_str!("../../data/riftloom/locale/en/front_end.ron")).unwrap();
        texts[key.strip_prefix("riftloom:").unwrap()].as_str().unwrap().to_owned()
    }

    fn keys(&self, control: &str) -> Vec<Key> {
        let key = match control {
            "riftloom:explain" => "f1",
            "riftloom:page_up" => "page_up",
            "riftloom:page_down" => "page_down",
            "riftloom:to_top" => "home",
            "riftloom:to_bottom" => "end",
            _ => return Vec::new(),
        };
        vec![key.parse().unwrap()]
    }

    fn wants_hint(&self, _id: &str) -> bool {
        self.wants_hints
    }

    fn close(&mut self) {
        self.closed = true;
    }

    fn finished(&self) -> bool {
        self.closed
    }
}

pub struct Driver {
    pub app: Script,
    pub ui: Ui,
}

impl Driver {
    pub fn new(tree: Value) -> Driver {
        let mut driver = Driver { app: Script::showing(tree), ui: Ui::new(1280.0, 720.0) };
        driver.wait(0.0);
        driver
    }

    /// Runs one frame, and says whether it was drawn.
    pub fn wait(&mut self, seconds: f32) -> bool {
        let changed = self.ui.update(&mut self.app, seconds);
        self.ui.draw();
        changed
    }

    pub fn show(&mut self, tree: Value, list: Value) {
        (self.app.screen, self.app.cues) = (widget(tree), cues(list));
        self.wait(0.0);
    }

    pub fn send(&mut self, event: Event) {
        self.ui.handle(&mut self.app, event);
    }

    pub fn keys(&mut self, names: &str) {
        names.split(' ').for_each(|name| self.send(Event::Key(name.parse().unwrap())));
    }

    pub fn click(&mut self, at: Point) {
        self.send(Event::Press(at));
        self.send(Event::Release(at));
    }

    pub fn target(&self, id: &str) -> Point {
        let target = self.ui.report().targets.into_iter().find(|target| target.id.as_deref() == Some(id)).unwrap();
        point((target.x + target.width / 2) as f32, (target.y + target.height / 2) as f32)
    }

    pub fn cell(&self, cell: i32) -> Point {
        let board = &self.ui.report().boards[0];
        let (column, row) = ((cell - 1) % board.columns as i32, (cell - 1) / board.columns as i32);
        point((board.x + column * board.tile + 1) as f32, (board.y + row * board.tile + 1) as f32)
    }

    pub fn received(&mut self) -> Value {
        std::mem::take(&mut self.app.received).into()
    }
}
