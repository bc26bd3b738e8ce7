//! The widget tree, as `data/lua/riftloom/widgets.lua` describes it.

mod board;
mod read;
#[cfg(test)]
mod tests;
mod tooltips;

use std::rc::Rc;

use serde_json::{Map, Value, json};

pub use board::{Board, Gauge, MAX_CELLS, Mark, MarkStyle, Piece, TileLook};
pub use tooltips::{BROKEN, Unread};

use super::Input;
use super::color::Color;
use super::geometry::Point;
use super::key::{Key, MENU};
use crate::tree::Tree;

/// A command or an action.
pub type Table = Map<String, Value>;

/// Gives the keys that a control has now, or says that there is no such control.
pub type KeysOf<'a> = &'a dyn Fn(&str) -> Result<Vec<Key>, String>;

/// A checked widget, with all that is inside it.
#[derive(Clone, Debug, Default)]
pub struct Widget {
    pub(super) kind: Kind,
    pub(super) children: Vec<Rc<Widget>>,
    pub(super) id: Option<String>,
    pub(super) width: Option<f32>,
    pub(super) height: Option<f32>,
    pub(super) grow: Option<f32>,
    pub(super) at: Option<Point>,
    pub(super) tooltip: Option<Rc<tooltips::Tooltip>>,
    pub(super) hint: Option<Hint>,
    pub(super) wait: bool,
    pub(super) command: Option<Table>,
    pub(super) action: Option<Table>,
    pub(super) hover: Option<Table>,
    pub(super) keys: Vec<Key>,
    pub(super) disabled: bool,
    pub(super) selected: bool,
    pub(super) focus: bool,
    pub(super) drag: Option<Value>,
    pub(super) drop: Option<Table>,
}

#[derive(Clone, Debug)]
pub struct Hint {
    pub id: String,
    pub text: String,
}

impl Hint {
    /// The command which says that the player has read it.
    pub fn dismissal(&self) -> Value {
        json!({ "type": "riftloom:dismiss_hint", "id": self.id })
    }
}

#[derive(Clone, Debug, Default)]
pub enum Kind {
    Box(Container),
    Text(Text),
    Button(Button),
    Image(Image),
    Bar(Bar),
    #[default]
    Spacer,
    Divider,
    /// With what it shows while it is empty.
    Log(Option<String>),
    Shortcut(Option<String>),
    Board(Rc<Board>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flow {
    Row,
    Column,
    Stack,
    Canvas,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Frame {
    Panel,
    Card,
    Inset,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Start,
    Center,
    End,
    /// Stretched across a line, or spread out along it.
    Fill,
}

#[derive(Clone, Debug)]
pub struct Container {
    pub flow: Flow,
    pub frame: Option<Frame>,
    pub background: Option<Color>,
    pub padding: Option<f32>,
    pub gap: f32,
    pub align: Option<Align>,
    pub justify: Align,
    pub wrap: bool,
    pub scroll: bool,
    pub modal: bool,
    pub group: bool,
    pub lines: Vec<CanvasLine>,
}

#[derive(Clone, Debug)]
pub struct CanvasLine {
    pub from: Point,
    pub to: Point,
    pub color: Option<Color>,
    pub width: f32,
    pub dashed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TextStyle {
    Title,
    Heading,
    #[default]
    Body,
    Small,
    Code,
}

#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    pub style: TextStyle,
    pub color: Option<Color>,
    pub align: Align,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ButtonStyle {
    Normal,
    Primary,
    Flat,
}

#[derive(Clone, Debug)]
pub struct Button {
    pub text: String,
    pub detail: Option<String>,
    pub sprite: Option<String>,
    pub style: ButtonStyle,
    pub color: Option<Color>,
}

#[derive(Clone, Debug)]
pub struct Image {
    pub sprite: String,
    pub team: Option<Color>,
    pub flip: bool,
    pub faded: bool,
    pub text: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Bar {
    pub gauge: Gauge,
    pub loss: f32,
    pub notches: Vec<f32>,
}

impl Widget {
    /// Checks a tree from Lua, and puts keys in the place of controls. An error gives the path of the widget at fault.
    pub fn read(tree: &Tree, keys_of: KeysOf, unread: Option<&Rc<Unread>>) -> Result<Widget, String> {
        read::tree(tree, keys_of, unread).map_err(|fault| fault.within("view").to_string())
    }

    pub fn with_controls(tree: &Value, keys_of: KeysOf) -> Result<Widget, String> {
        Widget::read(&tree.into(), keys_of, None)
    }

    /// For a tree that names no control.
    pub fn from_json(tree: &Value) -> Result<Widget, String> {
        Widget::with_controls(tree, &|id| Err(format!("there is no control `{id}`")))
    }

    /// Leaves `width` units free at the right.
    pub fn with_room_beside(self, width: f32) -> Widget {
        if width == 0.0 {
            return self;
        }
        let boxed = |tree| Widget::from_json(&tree).expect("an empty box is valid");
        let own = Widget { children: vec![Rc::new(self)], ..boxed(json!({ "type": "stack", "grow": 1 })) };
        let children = [own, boxed(json!({ "type": "column", "width": width }))].map(Rc::new).into();
        Widget { children, ..boxed(json!({ "type": "row", "gap": 0, "align": "stretch" })) }
    }

    /// Whether it has a way of its own for the pointer to open the engine's menu.
    pub fn offers_menu(&self) -> bool {
        let top = self.walk().filter(|widget| widget.is_modal()).last().unwrap_or(self);
        let mut shown = top.walk().filter(|widget| !widget.disabled && !matches!(widget.kind, Kind::Shortcut(_)));
        shown.any(|widget| widget.command.as_ref().and_then(|command| command.get("type")).is_some_and(|it| it == MENU))
    }

    /// Every sprite id that the tree names, sorted, once each.
    pub fn sprites(&self) -> Vec<&str> {
        let mut ids = Vec::new();
        for widget in self.walk() {
            ids.extend(widget.own_sprites());
            ids.extend(widget.tooltip.iter().flat_map(|tooltip| tooltip.sprites()));
        }
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// Without those of its children and its tooltip.
    pub(super) fn own_sprites(&self) -> Vec<&str> {
        match &self.kind {
            Kind::Button(button) => button.sprite.as_deref().into_iter().collect(),
            Kind::Image(image) => vec![image.sprite.as_str()],
            Kind::Board(board) => board.sprites().collect(),
            _ => Vec::new(),
        }
    }

    /// This widget and all inside it, in drawing order.
    pub(super) fn walk(&self) -> impl Iterator<Item = &Widget> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let widget = pending.pop()?;
            pending.extend(widget.children.iter().rev().map(Rc::as_ref));
            Some(widget)
        })
    }

    pub(super) fn container(&self) -> Option<&Container> {
        if let Kind::Box(container) = &self.kind { Some(container) } else { None }
    }

    pub(super) fn board(&self) -> Option<&Rc<Board>> {
        if let Kind::Board(board) = &self.kind { Some(board) } else { None }
    }

    pub(super) fn is_modal(&self) -> bool {
        self.container().is_some_and(|container| container.modal)
    }

    pub(super) fn is_pressable(&self) -> bool {
        self.command.is_some() || self.action.is_some() || self.drag.is_some() || self.drop.is_some()
    }

    pub(super) fn only_takes_drops(&self) -> bool {
        self.drop.is_some() && self.command.is_none() && self.action.is_none() && self.drag.is_none()
    }

    /// The words on this widget itself.
    pub(super) fn words(&self) -> Option<&str> {
        let words = match &self.kind {
            Kind::Text(Text { text, .. }) | Kind::Button(Button { text, .. }) => Some(text.as_str()),
            Kind::Image(Image { text, .. }) | Kind::Shortcut(text) => text.as_deref(),
            _ => None,
        };
        words.filter(|words| !words.is_empty())
    }

    /// The words on it and inside it.
    pub(super) fn label(&self) -> String {
        self.walk().filter_map(Widget::words).collect::<Vec<_>>().join(" ")
    }

    /// What pressing it sends; on a board, at `cell`.
    pub(super) fn pressed(&self, cell: Option<usize>) -> Vec<Input> {
        let command = self.command.iter().map(|command| Input::Command(with_cell(command, cell).into()));
        command.chain(self.action.iter().map(|action| Input::Action(with_cell(action, cell).into()))).collect()
    }

    pub(super) fn hovered(&self, cell: Option<usize>) -> Option<Input> {
        self.hover.as_ref().map(|hover| Input::Action(with_cell(hover, cell).into()))
    }

    pub(super) fn dropped(&self, dragged: &Value, cell: Option<usize>) -> Option<Input> {
        let mut action = with_cell(self.drop.as_ref()?, cell);
        action.insert("dragged".into(), dragged.clone());
        Some(Input::Action(action.into()))
    }
}

fn with_cell(table: &Table, cell: Option<usize>) -> Table {
    let mut table = table.clone();
    table.extend(cell.map(|cell| ("cell".to_owned(), Value::from(cell + 1))));
    table
}
