//! Turns a view's plain tables into widgets, within limits that keep a runaway view from stalling a front end.

use std::rc::Rc;

use super::tooltips::{self, Tooltip, Unread};
use super::{Align, Bar, Board, Button, ButtonStyle, CanvasLine, Container, Flow, Frame, Gauge, Image, Kind};
use super::{Hint, KeysOf, Table, Text, TextStyle, Widget};
use crate::tree::Tree;
use crate::ui::fields::{self, Fields, Read, amount, color, expected, length, number, string, text};
use crate::ui::geometry::{Point, point};
use crate::ui::key::Key;

const MAX_WIDGETS: usize = 20_000;
const MAX_DEPTH: usize = 48;
/// Bytes of text, cells, pieces and lines in a whole tree.
const MAX_BULK: usize = 1_000_000;
/// In characters: a callout does not scroll.
const MAX_HINT: usize = 600;
const MAX_HINT_ID: usize = 128;

const TYPES: [&str; 13] = [
    "row", "column", "stack", "canvas", "text", "button", "image", "bar", "spacer", "divider", "log", "shortcut",
    "board",
];
const START: (&str, Align) = ("start", Align::Start);
const CENTER: (&str, Align) = ("center", Align::Center);
const END: (&str, Align) = ("end", Align::End);

struct Reader<'a> {
    keys_of: KeysOf<'a>,
    unread: Option<&'a Rc<Unread>>,
    widgets: usize,
    bulk: usize,
}

pub fn tree(value: &Tree, keys_of: KeysOf, unread: Option<&Rc<Unread>>) -> Read<Widget> {
    Reader { keys_of, unread, widgets: 0, bulk: 0 }.widget(value, 1)
}

impl Reader<'_> {
    fn widget(&mut self, value: &Tree, depth: usize) -> Read<Widget> {
        self.widgets += 1;
        if self.widgets > MAX_WIDGETS {
            return Err(format!("a view has at most {MAX_WIDGETS} widgets").into());
        }
        if depth > MAX_DEPTH {
            return Err(format!("widgets nest at most {MAX_DEPTH} deep").into());
        }
        let fields = Fields::of(value).map_err(|_| expected("a widget", value))?;
        self.fill(fields, depth).map_err(|fault| match (value.field("type").as_str(), value.field("id").as_str()) {
            (Some(kind), Some(id)) if TYPES.contains(&kind) => fault.within(format!("({kind} {id:?})")),
            (Some(kind), None) if TYPES.contains(&kind) => fault.within(format!("({kind})")),
            _ => fault,
        })
    }

    fn fill(&mut self, mut fields: Fields, depth: usize) -> Read<Widget> {
        let mut widget = common(&mut fields)?;
        widget.keys = fields.list("keys", |entry| self.keys(string(entry)?))?.concat();
        widget.tooltip = fields.get("tooltip", |value| self.tooltip(value, depth))?.map(Rc::new);
        if widget.container().is_some() {
            let children = fields.list("children", |child| match child {
                Tree::Flag(false) | Tree::Nil => Ok(None),
                _ => self.widget(child, depth + 1).map(Rc::new).map(Some),
            })?;
            widget.children = children.into_iter().flatten().collect();
        }
        self.bulk += match &widget.kind {
            Kind::Board(board) => board.bulk(),
            Kind::Box(container) => container.lines.len() * 50,
            Kind::Bar(bar) => bar.notches.len(),
            Kind::Button(button) => button.text.len() + button.detail.as_ref().map_or(0, String::len),
            _ => widget.words().map_or(0, str::len),
        };
        if self.bulk > MAX_BULK {
            return Err("the view has too much text and too many cells, pieces and lines to draw".to_owned().into());
        }
        fields.finish(widget)
    }

    fn keys(&self, entry: &str) -> Read<Vec<Key>> {
        Ok(if is_full_id(entry) { (self.keys_of)(entry)? } else { vec![entry.parse()?] })
    }

    fn tooltip(&mut self, value: &Tree, depth: usize) -> Read<Tooltip> {
        Ok(match (value, self.unread) {
            (Tree::Unread(trail), Some(unread)) => unread.tooltip(trail),
            (Tree::Text(_), _) => tooltips::ready(tooltips::words(text(value)?, TextStyle::Body)),
            _ => tooltips::ready(self.widget(value, depth + 1)?),
        })
    }
}

fn common(fields: &mut Fields) -> Read<Widget> {
    Ok(Widget {
        kind: kind(fields)?,
        id: fields.get("id", text)?,
        width: fields.get("width", length)?,
        height: fields.get("height", length)?,
        grow: fields.get("grow", length)?,
        at: fields.get("at", fractions)?,
        wait: fields.flag("wait")?,
        command: fields.get("command", table)?,
        action: fields.get("action", table)?,
        hover: fields.get("hover", table)?,
        hint: fields.get("hint", hint)?,
        disabled: fields.flag("disabled")?,
        selected: fields.flag("selected")?,
        focus: fields.flag("focus")?,
        drag: fields.get("drag", |value| Ok(value.to_json()))?.filter(|value| value.as_bool() != Some(false)),
        drop: fields.get("drop", table)?,
        children: Vec::new(),
        keys: Vec::new(),
        tooltip: None,
    })
}

/// The key ":" is no id.
fn is_full_id(word: &str) -> bool {
    word.split_once(':').is_some_and(|(owner, name)| !owner.is_empty() && !name.is_empty())
}

fn hint(value: &Tree) -> Read<Hint> {
    let id = |value| match text(value)? {
        id if is_full_id(&id) && id.len() <= MAX_HINT_ID => Ok(id),
        _ => Err(expected(&format!("an id such as \"mod:name\", of at most {MAX_HINT_ID} bytes"), value)),
    };
    let words = |value| match text(value)? {
        words if words.chars().count() <= MAX_HINT => Ok(words),
        _ => Err(format!("a hint has at most {MAX_HINT} characters").into()),
    };
    let mut fields = Fields::of(value)?;
    let hint = Hint { id: fields.need("id", id)?, text: fields.need("text", words)? };
    fields.finish(hint)
}

fn kind(fields: &mut Fields) -> Read<Kind> {
    Ok(match fields.need("type", string)? {
        "row" => container(fields, Flow::Row)?,
        "column" => container(fields, Flow::Column)?,
        "stack" => container(fields, Flow::Stack)?,
        "canvas" => container(fields, Flow::Canvas)?,
        "text" => Kind::Text(words(fields)?),
        "button" => Kind::Button(button(fields)?),
        "image" => Kind::Image(Image {
            sprite: fields.need("sprite", text)?,
            team: fields.get("team", color)?,
            flip: fields.flag("flip")?,
            faded: fields.flag("faded")?,
            text: fields.get("text", text)?,
        }),
        "bar" => Kind::Bar(Bar {
            gauge: Gauge::read(fields)?,
            loss: fields.get("loss", amount)?.unwrap_or(0.0),
            notches: fields.list("notches", amount)?,
        }),
        "spacer" => Kind::Spacer,
        "divider" => Kind::Divider,
        "log" => Kind::Log(fields.get("text", text)?),
        "shortcut" => Kind::Shortcut(fields.get("text", text)?),
        "board" => Kind::Board(Rc::new(Board::read(fields)?)),
        other => return Err(fields::unknown("widget type", other, &TYPES).into()),
    })
}

fn container(fields: &mut Fields, flow: Flow) -> Read<Kind> {
    Ok(Kind::Box(Container {
        flow,
        frame: fields.choice("style", &[("panel", Frame::Panel), ("card", Frame::Card), ("inset", Frame::Inset)])?,
        background: fields.get("background", color)?,
        padding: fields.get("padding", length)?,
        gap: fields.get("gap", length)?.unwrap_or(8.0),
        align: fields.choice("align", &[START, CENTER, END, ("stretch", Align::Fill)])?,
        justify: fields.choice("justify", &[START, CENTER, END, ("between", Align::Fill)])?.unwrap_or(Align::Start),
        wrap: fields.flag("wrap")?,
        scroll: fields.flag("scroll")?,
        modal: fields.flag("modal")?,
        group: fields.flag("group")?,
        lines: fields.list("lines", line)?,
    }))
}

fn words(fields: &mut Fields) -> Read<Text> {
    use TextStyle::{Body, Code, Heading, Small, Title};
    let styles = [("title", Title), ("heading", Heading), ("body", Body), ("small", Small), ("code", Code)];
    Ok(Text {
        text: fields.need("text", text)?,
        style: fields.choice("style", &styles)?.unwrap_or_default(),
        color: fields.get("color", color)?,
        align: fields.choice("align", &[START, CENTER, END])?.unwrap_or(Align::Start),
    })
}

fn button(fields: &mut Fields) -> Read<Button> {
    use ButtonStyle::{Flat, Normal, Primary};
    Ok(Button {
        text: fields.get("text", text)?.unwrap_or_default(),
        detail: fields.get("detail", text)?,
        sprite: fields.get("sprite", text)?,
        style: fields.choice("style", &[("normal", Normal), ("primary", Primary), ("flat", Flat)])?.unwrap_or(Normal),
        color: fields.get("color", color)?,
    })
}

fn line(value: &Tree) -> Read<CanvasLine> {
    let mut fields = Fields::of(value)?;
    let line = CanvasLine {
        from: fields.need("from", fractions)?,
        to: fields.need("to", fractions)?,
        color: fields.get("color", color)?,
        width: fields.get("width", number(0.0..=256.0))?.unwrap_or(2.0),
        dashed: fields.flag("dashed")?,
    };
    fields.finish(line)
}

fn fractions(value: &Tree) -> Read<Point> {
    match fields::list(value, number(-1.0..=2.0))?[..] {
        [x, y] => Ok(point(x, y)),
        _ => Err(expected("two fractions, {x, y}", value)),
    }
}

fn table(value: &Tree) -> Read<Table> {
    Ok(fields::table(value)?.iter().map(|(key, value)| ((*key).to_owned(), value.to_json())).collect())
}
