//! Writes a widget tree as lines of text, and numbers what can be pressed or asked about.

use super::{Locale, board};
use crate::ui::widget::{Bar, Container, Flow, Frame, Hint, Kind, TextStyle, Widget};

const WIDTH: usize = 100;
const BAR_WIDTH: usize = 12;

/// A widget that can be reached.
pub struct Control {
    pub widget: Widget,
    /// It, or a box around it, is disabled.
    pub disabled: bool,
}

#[derive(Default)]
pub struct Page {
    pub text: String,
    /// In the order of their numbers, from 1.
    pub numbered: Vec<Control>,
    /// Everything with a key, in the order that keys are tried.
    pub keyed: Vec<Control>,
    /// The first board that can be reached, preferring one that reacts.
    pub board: Option<Control>,
    /// Those of the widgets that can be reached.
    pub hints: Vec<Hint>,
}

struct Writer<'a> {
    page: Page,
    locale: Locale<'a>,
    /// Whether widgets get numbers, which those of a tooltip do not.
    is_live: bool,
}

impl Page {
    /// Only the topmost modal box, and what lies over it, can be reached.
    pub fn new(screen: &Widget, overlay: Option<&Widget>, locale: Locale) -> Page {
        let mut writer = Writer { page: Page::default(), locale, is_live: true };
        let mut lines = Vec::new();
        let is_covered = overlay.is_some_and(|overlay| overlay.walk().any(Widget::is_modal));
        for layer in Some(screen).filter(|_| !is_covered).into_iter().chain(overlay) {
            let modal = layer.walk().filter(|widget| widget.is_modal()).last();
            writer.is_live = modal.is_none();
            lines.extend(writer.block(layer, modal, false));
        }
        Page { text: lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect(), ..writer.page }
    }

    pub fn tooltip(widget: &Widget, locale: Locale) -> String {
        Writer { page: Page::default(), locale, is_live: false }.block(widget, None, false).join("\n")
    }
}

impl Writer<'_> {
    fn block(&mut self, widget: &Widget, modal: Option<&Widget>, disabled: bool) -> Vec<String> {
        let (disabled, was_live) = (disabled || widget.disabled, self.is_live);
        self.is_live |= modal.is_some_and(|modal| std::ptr::eq(modal, widget));
        let number = self.enrol(widget, disabled);
        let mut lines = match &widget.kind {
            Kind::Box(container) => self.container(widget, container, modal, disabled),
            Kind::Text(text) if text.style == TextStyle::Code => text.text.lines().map(str::to_owned).collect(),
            Kind::Text(text) if text.style == TextStyle::Title => wrap(&format!("== {} ==", text.text)),
            Kind::Text(text) => wrap(&text.text),
            Kind::Button(button) => {
                wrap(&button.detail.iter().fold(button.text.clone(), |text, detail| format!("{text} ({detail})")))
            }
            Kind::Image(image) => image.text.iter().flat_map(|text| wrap(text)).collect(),
            Kind::Bar(bar) => vec![bar_line(bar)],
            Kind::Board(shown) => board::lines(shown, self.locale),
            Kind::Shortcut(Some(text)) if self.is_live && !disabled => wrap(text),
            Kind::Divider => vec!["--".into()],
            Kind::Shortcut(_) | Kind::Spacer | Kind::Log(_) => Vec::new(),
        };
        if number.is_some() && lines.is_empty() {
            let sprite = widget.sprites().first().and_then(|id| id.rsplit([':', '/']).next()).map(str::to_owned);
            let tooltip = widget.tooltip.as_ref().and_then(|tooltip| tooltip.walk().find_map(Widget::words));
            lines.push(
                tooltip
                    .and_then(|words| words.lines().next())
                    .map(str::to_owned)
                    .or(widget.id.clone())
                    .or(sprite)
                    .unwrap_or_default(),
            );
        }
        if widget.board().is_none() {
            self.annotate(&mut lines, widget, number, disabled);
        }
        // What follows a modal box in its stack is over it, and stays live until the stack ends.
        if !modal.is_some_and(|modal| std::ptr::eq(modal, widget)) {
            self.is_live = was_live;
        }
        lines
    }

    /// Makes the widget reachable, and gives its number if it gets one.
    fn enrol(&mut self, widget: &Widget, disabled: bool) -> Option<usize> {
        if !self.is_live {
            return None;
        }
        let control = || Control { widget: widget.clone(), disabled };
        self.page.hints.extend(widget.hint.clone());
        if !widget.keys.is_empty() {
            self.page.keyed.push(control());
        }
        match widget.kind {
            Kind::Board(_) => {
                if self.page.board.as_ref().is_none_or(|known| !known.widget.is_pressable() && widget.is_pressable()) {
                    self.page.board = Some(control());
                }
                None
            }
            Kind::Shortcut(_) => None,
            _ if widget.is_pressable() || widget.tooltip.is_some() || widget.hover.is_some() => {
                self.page.numbered.push(control());
                Some(self.page.numbered.len())
            }
            _ => None,
        }
    }

    fn annotate(&self, lines: &mut [String], widget: &Widget, number: Option<usize>, disabled: bool) {
        let Some((first, rest)) = lines.split_first_mut() else { return };
        if let Some(key) = widget.keys.first().filter(|_| self.is_live) {
            *first += &format!(" <{key}>");
        }
        for (applies, word) in
            [(widget.selected, "riftloom:text_selected"), (disabled && widget.is_pressable(), "riftloom:text_disabled")]
        {
            if applies {
                *first += &format!(" ({})", (self.locale)(word));
            }
        }
        match number {
            Some(number) if widget.is_pressable() => {
                let tag = format!("[{number}] ");
                first.insert_str(0, &tag);
                rest.iter_mut().for_each(|line| line.insert_str(0, &" ".repeat(tag.len())));
            }
            Some(number) => *first += &format!(" [?{number}]"),
            None => {}
        }
    }

    fn container(
        &mut self,
        widget: &Widget,
        container: &Container,
        modal: Option<&Widget>,
        disabled: bool,
    ) -> Vec<String> {
        let blocks = widget.children.iter().map(|child| self.block(child, modal, disabled));
        let mut blocks: Vec<Vec<String>> = blocks.filter(|block| !block.is_empty()).collect();
        if container.flow == Flow::Row {
            blocks = run_together(blocks);
        }
        let mut lines = blocks.concat();
        if container.frame == Some(Frame::Panel) && !widget.is_pressable() && !lines.is_empty() {
            lines.iter_mut().for_each(|line| line.insert_str(0, "| "));
            lines.insert(0, format!("+{}", "-".repeat(39)));
        }
        lines
    }
}

/// Puts neighbours of one line each on the same line, while they fit.
fn run_together(blocks: Vec<Vec<String>>) -> Vec<Vec<String>> {
    let mut joined: Vec<Vec<String>> = Vec::new();
    for block in blocks {
        match (joined.last_mut().map(Vec::as_mut_slice), block.as_slice()) {
            (Some([line]), [next]) if line.chars().count() + next.chars().count() + 2 <= WIDTH => {
                *line += &format!("  {next}")
            }
            _ => joined.push(block),
        }
    }
    joined
}

pub fn wrap(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line: Option<String> = None;
        for word in paragraph.split(' ') {
            lines.extend(line.take_if(|line| line.chars().count() + word.chars().count() >= WIDTH));
            line = Some(line.map_or_else(|| word.to_owned(), |line| line + " " + word));
        }
        lines.extend(line);
    }
    lines
}

/// `#` for what stays, `x` for what is about to go.
fn bar_line(bar: &Bar) -> String {
    let reach = |value: f32| (bar.gauge.fraction(value) * BAR_WIDTH as f32).ceil() as usize;
    let (full, kept) = (reach(bar.gauge.value), reach(bar.gauge.value - bar.loss.max(0.0)));
    let cells = "#".repeat(kept) + &"x".repeat(full - kept) + &".".repeat(BAR_WIDTH - full);
    format!("|{cells}| {}/{}", bar.gauge.value, bar.gauge.max)
}
