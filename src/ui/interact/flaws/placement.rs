//! Text and targets that the layout has left where they cannot be read or pressed.

use super::{Flaw, FlawKind, flaw, quoted};
use crate::ui::fonts::Font;
use crate::ui::geometry::{Rect, point, rect};
use crate::ui::layout::{ButtonParts, Layout, Node};
use crate::ui::widget::{Align, ButtonStyle, Flow, Kind, TextStyle};

/// Pixels that rounding may add.
const SLACK: f32 = 1.5;
/// The share of a font's size that its letters cover.
const LETTER_HEIGHT: f32 = 0.8;
/// In units: a box that scrolls and is lower than this shows no whole line.
const LEAST_VIEWPORT: f32 = 24.0;
/// Where a target is tried, as fractions of it.
const AIMS: [(f32, f32); 5] = [(0.5, 0.5), (0.15, 0.15), (0.85, 0.15), (0.15, 0.85), (0.85, 0.85)];

/// One line of text, and the room that its letters take.
struct Ink<'a> {
    node: usize,
    text: &'a str,
    area: Rect,
}

pub fn flaws(layout: &Layout, window: Rect, scale: f32) -> Vec<Flaw> {
    let (mut flaws, mut inks) = (Vec::new(), Vec::new());
    for (index, node) in layout.nodes.iter().enumerate().filter(|(index, _)| layout.is_shown(*index)) {
        let own = ink(index, node, scale);
        let spilt = own.iter().find_map(|ink| spill(layout, ink, window));
        let faults = [spilt, broken_word(node), squeezed(node, scale), out_of_reach(layout, index, window)];
        flaws.extend(faults.into_iter().flatten().map(|(kind, message)| flaw(layout, index, kind, message)));
        inks.extend(own.into_iter().map(|ink| Ink { area: ink.area.intersect(node.clip), ..ink }));
    }
    inks.retain(|ink| !ink.area.is_empty());
    inks.sort_by(|a, b| a.area.y.total_cmp(&b.area.y));
    for (place, first) in inks.iter().enumerate() {
        for second in inks[place + 1..].iter().take_while(|second| second.area.y < first.area.bottom()) {
            let shared = first.area.intersect(second.area);
            let (below, above) = if first.node <= second.node { (first, second) } else { (second, first) };
            if shared.width > SLACK && shared.height > SLACK && !is_laid_over(layout, below.node, above.node) {
                let message = format!("{} is drawn over {}", quoted(above.text), quoted(below.text));
                flaws.push(flaw(layout, above.node, FlawKind::Overlap, message));
            }
        }
    }
    flaws
}

fn ink(index: usize, node: &Node, scale: f32) -> Vec<Ink<'_>> {
    let letters = |left: f32, middle: f32, width: f32, font: Font| {
        rect(left, middle - font.size * LETTER_HEIGHT / 2.0, width, font.size * LETTER_HEIGHT)
    };
    let (area, mut inks) = (node.area, Vec::new());
    let (room, font, align) = match &node.widget.kind {
        Kind::Text(text) => (area, Font::of(text.style, scale), text.align),
        Kind::Button(button) => {
            let parts = ButtonParts::new(&node.widget, button, scale);
            let left = area.right() - parts.after_detail() - parts.detail;
            let detail = letters(left, area.center().y, parts.detail, parts.detail_font);
            inks.extend(button.detail.as_deref().map(|text| Ink { node: index, text, area: detail }));
            let height = node.lines.len() as f32 * parts.font.line_height();
            let width = area.width - parts.before_text() - parts.after_text();
            let is_centred = button.style != ButtonStyle::Flat && parts.sprite + parts.detail == 0.0;
            let room = rect(area.x + parts.before_text(), area.center().y - height / 2.0, width, height);
            (room, parts.font, if is_centred { Align::Center } else { Align::Start })
        }
        _ => return inks,
    };
    for (row, line) in node.lines.iter().enumerate().filter(|(_, line)| !line.text.trim().is_empty()) {
        let indent = match align {
            Align::Center => (room.width - line.width) / 2.0,
            Align::End => room.width - line.width,
            Align::Start | Align::Fill => 0.0,
        };
        let middle = room.y + (row as f32 + 0.5) * font.line_height();
        inks.push(Ink { node: index, text: &line.text, area: letters(room.x + indent, middle, line.width, font) });
    }
    inks
}

/// Whether it has a face of its own, which hides what is under it and shows where it ends.
fn is_solid(node: &Node) -> bool {
    match &node.widget.kind {
        Kind::Box(container) => container.frame.is_some() || container.background.is_some() || container.modal,
        Kind::Button(button) => button.style != ButtonStyle::Flat,
        Kind::Board(_) | Kind::Log(_) => true,
        _ => false,
    }
}

/// The first of a node and the boxes around it that `area` sticks out of, among those that `bound` it, or `Some(None)`
/// for the window. What scrolls may be any height, so from there on the box that scrolls stands in for it.
fn escape(
    layout: &Layout,
    index: usize,
    mut area: Rect,
    window: Rect,
    bounds: impl Fn(usize) -> bool,
) -> Option<Option<usize>> {
    let fits = |area: Rect, room: Rect| {
        let room = room.inset(-SLACK);
        area.x >= room.x && area.right() <= room.right() && area.y >= room.y && area.bottom() <= room.bottom()
    };
    for outer in layout.ancestry(index) {
        let node = &layout.nodes[outer];
        if node.overflow > 0.0 {
            (area.y, area.height) = (node.area.y, node.area.height);
        }
        if (node.overflow > 0.0 || bounds(outer)) && !fits(area, node.area) {
            return Some(Some(outer));
        }
    }
    (!fits(area, window)).then_some(None)
}

fn spill(layout: &Layout, ink: &Ink, window: Rect) -> Option<(FlawKind, String)> {
    let bounds = |outer: usize| outer == ink.node || is_solid(&layout.nodes[outer]);
    let (kind, what) = match escape(layout, ink.node, ink.area, window, bounds)? {
        Some(outer) if layout.nodes[outer].overflow > 0.0 => (FlawKind::Clipped, "is cut off at the side of its list"),
        Some(outer) if outer == ink.node => (FlawKind::Overflow, "does not fit its own widget"),
        Some(_) => (FlawKind::Overflow, "runs out of the box around it"),
        None => (FlawKind::Overflow, "runs out of the window"),
    };
    Some((kind, format!("{} {what}", quoted(ink.text))))
}

fn broken_word(node: &Node) -> Option<(FlawKind, String)> {
    if node.lines.len() < 2 || matches!(&node.widget.kind, Kind::Text(text) if text.style == TextStyle::Code) {
        return None;
    }
    let shown = node.lines.iter().flat_map(|line| line.text.split_whitespace());
    let (word, _) = node.widget.words()?.split_whitespace().zip(shown).find(|(word, shown)| word != shown)?;
    // Scripts without spaces, from CJK on, break anywhere; so may a path.
    let may_break =
        word.chars().any(|letter| letter >= '\u{2e80}' || matches!(letter, '/' | '\\') || letter.is_control());
    (!may_break).then(|| (FlawKind::Clipped, format!("{} is broken across lines", quoted(word))))
}

fn squeezed(node: &Node, scale: f32) -> Option<(FlawKind, String)> {
    (node.overflow > 0.0 && node.area.height < LEAST_VIEWPORT * scale).then(|| {
        (FlawKind::Clipped, format!("the list of {} has no room to show a line", quoted(&node.widget.label())))
    })
}

fn out_of_reach(layout: &Layout, index: usize, window: Rect) -> Option<(FlawKind, String)> {
    let node = &layout.nodes[index];
    if !node.is_target() || node.disabled || node.blocked {
        return None;
    }
    let is_open = |(x, y): (f32, f32)| {
        let at = node.area.at(point(x, y));
        let is_own_or_floats = |hit: usize| (index..node.end).contains(&hit) || is_laid_over(layout, index, hit);
        !node.clip.contains(at) || layout.under(at, |_| true).is_none_or(is_own_or_floats)
    };
    let what = if node.area.is_empty() {
        "has no size"
    } else if escape(layout, index, node.area, window, |_| false).is_some() {
        "lies past the edge of the window or of its list"
    } else if !AIMS.into_iter().any(is_open) {
        "is covered by another widget"
    } else {
        return None;
    };
    Some((FlawKind::Unreachable, format!("the target {} {what}", quoted(&node.widget.label()))))
}

/// Whether `above` is on a layer of its own: in a solid box that a stack, or the overlay, lays over `below`.
fn is_laid_over(layout: &Layout, below: usize, above: usize) -> bool {
    let mut is_backed = false;
    for outer in layout.ancestry(above) {
        let node = &layout.nodes[outer];
        if (outer..node.end).contains(&below) {
            return is_backed && node.widget.container().is_some_and(|container| container.flow == Flow::Stack);
        }
        is_backed |= is_solid(node);
    }
    is_backed
}
