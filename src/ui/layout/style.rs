//! The flexbox style of each widget.

use taffy::prelude::{TaffyAuto, auto, length, percent};
use taffy::{AlignContent, AlignItems, Dimension, FlexDirection, FlexWrap, Position, Size, Style};

use crate::ui::widget::{Align, Container, Flow, Frame, Kind, Widget};

/// What a box takes on from the widgets inside it.
#[derive(Clone, Copy, Default)]
pub struct Appetite {
    /// It has no height of its own, and takes what there is.
    pub fills: bool,
    /// It can do with less height than its content.
    pub yields: bool,
}

impl Container {
    pub fn padding_in_pixels(&self, scale: f32) -> f32 {
        let own = match self.frame {
            Some(Frame::Panel) => 14.0,
            Some(Frame::Card) => 10.0,
            Some(Frame::Inset) => 8.0,
            None => 0.0,
        };
        (self.padding.unwrap_or(own) * scale).round()
    }
}

/// Whether it has no content to give it a size, and so takes the room that there is.
pub fn is_filler(widget: &Widget) -> bool {
    matches!(widget.kind, Kind::Board(_) | Kind::Log(_) | Kind::Box(Container { flow: Flow::Canvas, .. }))
}

pub fn own_style(widget: &Widget, scale: f32) -> Style {
    let pixels = |units: f32| (units * scale).round();
    let (width, height) = match widget.kind {
        Kind::Image(_) if widget.grow.is_none() => {
            (widget.width.or(widget.height).or(Some(32.0)), widget.height.or(widget.width).or(Some(32.0)))
        }
        Kind::Bar(_) => (widget.width, widget.height.or(Some(10.0))),
        _ => (widget.width, widget.height),
    };
    let dimension = |units: Option<f32>| units.map_or(Dimension::AUTO, |units| length(pixels(units)));
    let mut style = Style { size: Size { width: dimension(width), height: dimension(height) }, ..Style::default() };
    let least = match widget.kind {
        Kind::Bar(_) | Kind::Image(_) => Some(32.0),
        Kind::Board(_) | Kind::Log(_) => Some(48.0),
        Kind::Divider => Some(1.0),
        _ => None,
    };
    if let Some(least) = least {
        let floor = |given: Option<f32>| length(pixels(given.unwrap_or(least)).max(1.0));
        style.min_size = Size { width: floor(width), height: floor(height) };
    }
    if let Some(container) = widget.container() {
        let (padding, gap) = (container.padding_in_pixels(scale), pixels(container.gap));
        let is_row = container.flow == Flow::Row;
        // What a stack or a canvas lays over its first child is placed against the nearest box that is not static.
        style.position = Position::Relative;
        style.padding = length(padding);
        style.gap = length(gap);
        style.flex_direction = if is_row { FlexDirection::Row } else { FlexDirection::Column };
        style.flex_wrap = if container.wrap { FlexWrap::Wrap } else { FlexWrap::NoWrap };
        style.align_content = if container.wrap { AlignContent::START } else { AlignContent::STRETCH };
        style.align_items = match container.align.unwrap_or(if is_row { Align::Center } else { Align::Fill }) {
            Align::Start => AlignItems::START,
            Align::Center => AlignItems::CENTER,
            Align::End => AlignItems::END,
            Align::Fill => AlignItems::STRETCH,
        };
        style.justify_content = match container.justify {
            Align::Start => AlignContent::START,
            Align::Center => AlignContent::CENTER,
            Align::End => AlignContent::END,
            Align::Fill => AlignContent::SPACE_BETWEEN,
        };
    }
    style
}

/// The part of a widget's style that depends on the box around it.
pub fn fit_into(style: &mut Style, widget: &Widget, outer: &Container, appetite: Appetite, place: usize) {
    if outer.flow == Flow::Canvas || matches!(widget.kind, Kind::Shortcut(_)) {
        style.position = Position::Absolute;
    } else if outer.flow == Flow::Stack {
        fit_into_stack(style, widget, place);
    } else {
        fit_into_line(style, widget, outer, appetite);
    }
}

/// The first child gives a stack its natural size. A child with a size of its own is centred.
fn fit_into_stack(style: &mut Style, widget: &Widget, place: usize) {
    if matches!(widget.kind, Kind::Image(_)) && widget.width.is_none() && widget.height.is_none() {
        style.size = auto();
    }
    if widget.width.is_some() {
        (style.margin.left, style.margin.right) = (auto(), auto());
    }
    if widget.height.is_some() {
        (style.margin.top, style.margin.bottom) = (auto(), auto());
    }
    if place > 0 {
        (style.position, style.inset) = (Position::Absolute, length(0.0));
    } else if widget.height.is_none() {
        (style.flex_grow, style.align_self) = (1.0, Some(AlignItems::STRETCH));
        if widget.container().is_some() {
            style.min_size.height = length(0.0);
        }
    }
}

fn fit_into_line(style: &mut Style, widget: &Widget, outer: &Container, appetite: Appetite) {
    let in_row = outer.flow == Flow::Row;
    let sized = if in_row { widget.width } else { widget.height }.is_some();
    let greedy =
        is_filler(widget) || matches!(widget.kind, Kind::Spacer) || (in_row && matches!(widget.kind, Kind::Bar(_)));
    style.flex_grow = widget.grow.unwrap_or(if greedy && !sized { 1.0 } else { 0.0 });
    let gives_way = in_row || ((appetite.yields || widget.grow.is_some()) && !outer.scroll);
    style.flex_shrink = if gives_way && !sized { 1.0 } else { 0.0 };
    // What never shrinks needs no floor, and taffy would measure all inside it once more to find one.
    let floor = if in_row { &mut style.min_size.width } else { &mut style.min_size.height };
    if style.flex_shrink == 0.0 && floor.is_auto() {
        *floor = length(0.0);
    }
    if in_row && style.flex_grow > 0.0 && !sized && !outer.wrap {
        style.flex_basis = length(0.0);
    }
    if appetite.yields && widget.container().is_some() && !outer.scroll {
        style.min_size.height = length(0.0);
        if in_row {
            style.max_size.height = percent(1.0);
        }
    }
    let grown_image = matches!(widget.kind, Kind::Image(_)) && widget.grow.is_some();
    let spans = is_filler(widget) || grown_image || matches!(widget.kind, Kind::Divider);
    let sized_across = if in_row { widget.height } else { widget.width }.is_some();
    if !sized_across && (spans || (appetite.fills && outer.align.is_none())) {
        style.align_self = Some(AlignItems::STRETCH);
    }
}
