//! What is on screen, for tests and tools that drive the window.

use serde::Serialize;
use serde_json::{Value, json};

use super::Ui;
use super::flaws::Flaw;
use crate::ui::cue::Effect;
use crate::ui::geometry::{Point, point};
use crate::ui::layout::Node;
use crate::ui::widget::{Kind, Piece};

/// What is on screen, in window pixels.
#[derive(Debug, Serialize)]
pub struct Report {
    /// How many clicks and keys have been handled.
    pub inputs: u64,
    /// Whether cues are playing.
    pub busy: bool,
    /// The words of widgets, the log, a banner and a tooltip.
    pub texts: Vec<String>,
    /// What can be clicked, without what is scrolled out of sight or under a modal box.
    pub targets: Vec<Target>,
    /// The boards, as cues have left them so far.
    pub boards: Vec<BoardReport>,
    /// The keys that widgets have now, by name.
    pub keys: Vec<String>,
    /// The `id` of the widget that has the keyboard's focus.
    pub focus: Option<String>,
    /// What is wrong with the screen.
    pub flaws: Vec<Flaw>,
}

#[derive(Debug, Serialize)]
pub struct Target {
    pub id: Option<String>,
    pub text: String,
    pub disabled: bool,
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

#[derive(Debug, Serialize)]
pub struct BoardReport {
    pub id: Option<String>,
    /// The corner of cell 1.
    pub x: i32,
    pub y: i32,
    pub tile: i32,
    pub columns: usize,
    pub rows: usize,
    pub pieces: Vec<PieceReport>,
}

#[derive(Debug, Serialize)]
pub struct PieceReport {
    pub id: Value,
    pub cell: usize,
    pub name: Option<String>,
    /// Its `value` and `max`.
    pub bar: Option<Value>,
}

impl Target {
    pub fn center(&self) -> Point {
        point((self.x + self.width / 2) as f32, (self.y + self.height / 2) as f32)
    }
}

impl BoardReport {
    /// Cells count from 1.
    pub fn center_of(&self, cell: usize) -> Point {
        let middle = |corner: i32, place: usize| (corner + place as i32 * self.tile + self.tile / 2) as f32;
        point(middle(self.x, (cell - 1) % self.columns), middle(self.y, (cell - 1) / self.columns))
    }
}

impl Ui {
    /// Whether cues are playing.
    pub fn is_busy(&self) -> bool {
        self.player.is_busy()
    }

    /// Describes what is on screen.
    pub fn report(&self) -> Report {
        self.describe(true)
    }

    /// A report that does not look into the tooltips that are not showing, which is most of the work.
    pub fn quick_report(&self) -> Report {
        self.describe(false)
    }

    fn describe(&self, all_tooltips: bool) -> Report {
        let nodes = self.layout.nodes.iter().enumerate();
        let shown: Vec<&Node> = nodes.filter(|(index, _)| self.layout.is_shown(*index)).map(|(_, node)| node).collect();
        let tooltip = self.tooltip.layout.iter().flat_map(|layout| &layout.nodes);
        let mut texts: Vec<&str> = shown.iter().copied().chain(tooltip).flat_map(|node| self.texts(node)).collect();
        for playing in &self.player.playing {
            if let Effect::Banner(banner) = &playing.effect {
                texts.extend([Some(banner.text.as_str()), banner.detail.as_deref()].into_iter().flatten());
            }
        }
        let usable = self.layout.reachable().map(|(_, node)| node).filter(|node| !node.disabled);
        Report {
            inputs: self.inputs,
            busy: self.player.is_busy() || self.would_misclick(),
            texts: texts.into_iter().filter(|text| !text.is_empty()).map(str::to_owned).collect(),
            targets: self.layout.reachable().filter_map(|(_, node)| target(node)).collect(),
            boards: shown.iter().filter_map(|node| self.board_report(node)).collect(),
            keys: usable.flat_map(|node| &node.widget.keys).map(ToString::to_string).collect(),
            focus: self.focused().and_then(|index| self.layout.nodes[index].widget.id.clone()),
            flaws: self.flaws(all_tooltips),
        }
    }

    pub(super) fn texts<'a>(&'a self, node: &'a Node) -> Vec<&'a str> {
        match &node.widget.kind {
            Kind::Text(text) => vec![&text.text],
            Kind::Button(button) => vec![&button.text, button.detail.as_deref().unwrap_or_default()],
            Kind::Log(Some(text)) if self.player.log.added == 0 => vec![text],
            Kind::Log(_) => self.player.log.texts().collect(),
            _ => Vec::new(),
        }
    }

    fn board_report(&self, node: &Node) -> Option<BoardReport> {
        let (board, view) = self.board_of(node)?;
        Some(BoardReport {
            id: node.widget.id.clone(),
            x: view.origin.x as i32,
            y: view.origin.y as i32,
            tile: view.tile as i32,
            columns: board.columns,
            rows: board.rows,
            pieces: board.pieces.iter().map(piece_report).collect(),
        })
    }
}

fn target(node: &Node) -> Option<Target> {
    let area = node.visible_area();
    (node.is_target() && node.widget.board().is_none() && !area.is_empty()).then(|| Target {
        id: node.widget.id.clone(),
        text: node.widget.label(),
        disabled: node.disabled,
        x: area.x as i32,
        y: area.y as i32,
        width: area.width as i32,
        height: area.height as i32,
    })
}

fn piece_report(piece: &Piece) -> PieceReport {
    let number = |value: f32| if value.fract() == 0.0 { json!(value as i64) } else { json!(value) };
    PieceReport {
        id: piece.given_id.clone(),
        cell: piece.cell + 1,
        name: piece.name.clone(),
        bar: piece.bar.map(|bar| json!({ "value": number(bar.value), "max": number(bar.max) })),
    }
}
