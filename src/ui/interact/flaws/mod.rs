//! What a careful eye would object to on a screen. It is looked for only when a report is asked for.

mod placement;
#[cfg(test)]
mod tests;
mod wording;

use std::fmt;

use serde::Serialize;

use super::Ui;
use crate::ui::cue::Effect;
use crate::ui::layout::Layout;
use crate::ui::widget::{BROKEN, Kind, TextStyle, Widget};

/// Enough of a text to find it by.
const QUOTED_LETTERS: usize = 60;

/// One thing that is wrong with a screen.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Flaw {
    /// What sort of thing.
    pub kind: FlawKind,
    /// The `id` of the widget, or of the nearest box around it that has one.
    pub id: Option<String>,
    /// The text or sprite, and what is wrong with it.
    pub message: String,
}

/// The sorts of flaw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FlawKind {
    /// Text that is cut off, or a word that is broken across lines.
    Clipped,
    /// Text that leaves its widget, a box around it, or the window.
    Overflow,
    /// Text over other text, with no box between them.
    Overlap,
    /// Something to press that the pointer cannot get at.
    Unreachable,
    /// An id, a locale key, a `{placeholder}` or a `nil` where words belong, or a letter that no font has.
    RawText,
    /// A sprite that no mod has.
    MissingSprite,
    /// A tooltip that is no valid widget.
    BrokenTooltip,
}

impl fmt::Display for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.message)?;
        self.id.iter().try_for_each(|id| write!(out, " (in `{id}`)"))
    }
}

fn flaw(layout: &Layout, index: usize, kind: FlawKind, message: String) -> Flaw {
    Flaw { kind, id: layout.ancestry(index).find_map(|outer| layout.nodes[outer].widget.id.clone()), message }
}

fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(QUOTED_LETTERS).collect::<String>())
}

impl Ui {
    /// Sorted, once each. Only the tooltip that shows is measured; with `all_tooltips`, the words of the rest are read.
    pub(super) fn flaws(&self, all_tooltips: bool) -> Vec<Flaw> {
        let mut flaws = Vec::new();
        for layout in [&self.layout].into_iter().chain(&self.tooltip.layout) {
            flaws.extend(placement::flaws(layout, self.page, self.scale));
            for (index, node) in layout.nodes.iter().enumerate() {
                let tooltip = node.widget.tooltip.iter().filter(|_| all_tooltips).flat_map(|tooltip| tooltip.walk());
                for widget in tooltip.chain([&*node.widget]) {
                    let raw = prose(widget).into_iter().filter_map(wording::fault);
                    flaws.extend(raw.map(|message| flaw(layout, index, FlawKind::RawText, message)));
                    flaws.extend(widget.own_sprites().into_iter().filter_map(|id| self.missing_sprite(id)));
                    if widget.id.as_deref() == Some(BROKEN) {
                        flaws.push(flaw(layout, index, FlawKind::BrokenTooltip, widget.label()));
                    }
                }
            }
        }
        let mut cued: Vec<&str> = self.player.log.texts().collect();
        for playing in &self.player.playing {
            let (texts, sprite) = shown_by(&playing.effect);
            cued.extend(texts);
            flaws.extend(sprite.and_then(|id| self.missing_sprite(id)));
        }
        let raw = cued.into_iter().filter_map(wording::fault);
        flaws.extend(raw.map(|message| Flaw { kind: FlawKind::RawText, id: None, message }));
        flaws.sort();
        flaws.dedup();
        flaws
    }

    fn missing_sprite(&self, id: &str) -> Option<Flaw> {
        let message = || format!("there is no sprite `{id}`");
        self.sprites.get(id).is_none().then(|| Flaw { kind: FlawKind::MissingSprite, id: None, message: message() })
    }
}

/// What a widget says to a player, in the window or in text. `code` is meant to show ids.
fn prose(widget: &Widget) -> Vec<&str> {
    match &widget.kind {
        Kind::Text(text) if text.style == TextStyle::Code => Vec::new(),
        Kind::Button(button) => [button.text.as_str()].into_iter().chain(button.detail.as_deref()).collect(),
        Kind::Board(board) => {
            let pieces = board.pieces.iter().flat_map(|piece| [&piece.name, &piece.label]);
            let names = board.legend.iter().map(|look| &look.name).chain(board.marks.iter().map(|mark| &mark.name));
            pieces.chain(names).filter_map(Option::as_deref).collect()
        }
        _ => widget.words().into_iter().collect(),
    }
}

/// The words and the sprite of a cue.
fn shown_by(effect: &Effect) -> (Vec<&str>, Option<&str>) {
    match effect {
        Effect::Banner(banner) => {
            ([banner.text.as_str()].into_iter().chain(banner.detail.as_deref()).collect(), banner.sprite.as_deref())
        }
        Effect::Float { text, .. } => (vec![text], None),
        Effect::Strike { sprite, .. } | Effect::Burst { sprite, .. } => (Vec::new(), sprite.as_deref()),
        Effect::Spawn(piece) => (Vec::new(), Some(&piece.sprite)),
        _ => (Vec::new(), None),
    }
}
