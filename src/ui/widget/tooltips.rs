//! Tooltips that are read only when they are first needed. They are most of a busy view, and few are ever shown.

use std::cell::{LazyCell, RefCell};
use std::rc::Rc;

use serde_json::Value;

use super::{Align, Kind, Text, TextStyle, Widget};

/// The one key of what stands in a tree for a tooltip that has not been read. Its value says where to find that.
pub const UNREAD: &str = "\0unread";
/// The `id` of what is shown for a tooltip that turns out to be at fault.
pub const BROKEN: &str = "riftloom:broken_tooltip";
/// In all the tooltips of one view, so that one table that is used over and over cannot stall a front end.
const MAX_WIDGETS: usize = 200_000;

pub type Tooltip = LazyCell<Rc<Widget>, Box<dyn FnOnce() -> Rc<Widget>>>;
type Read = dyn Fn(&Value) -> Result<Widget, String>;

/// The unread tooltips of one view.
pub struct Unread {
    read: Box<Read>,
    /// How many widgets have been read, or the first fault, after which no more are.
    so_far: RefCell<Result<usize, String>>,
}

impl Unread {
    /// `read` is given the value under [`UNREAD`].
    pub fn new(read: impl Fn(&Value) -> Result<Widget, String> + 'static) -> Rc<Unread> {
        Rc::new(Unread { read: Box::new(read), so_far: RefCell::new(Ok(0)) })
    }

    pub(super) fn tooltip(self: &Rc<Unread>, place: &Value) -> Tooltip {
        let (unread, place) = (Rc::clone(self), place.clone());
        LazyCell::new(Box::new(move || {
            Rc::new(unread.fetch(&place).unwrap_or_else(|fault| {
                *unread.so_far.borrow_mut() = Err(fault.clone());
                Widget { id: Some(BROKEN.into()), ..words(fault, TextStyle::Code) }
            }))
        }))
    }

    fn fetch(&self, place: &Value) -> Result<Widget, String> {
        let before = self.so_far.borrow().clone()?;
        if before > MAX_WIDGETS {
            return Err(format!("the tooltips of a view have at most {MAX_WIDGETS} widgets"));
        }
        let widget = (self.read)(place)?;
        *self.so_far.borrow_mut() = Ok(before + widget.walk().count());
        Ok(widget)
    }
}

pub fn ready(widget: Widget) -> Tooltip {
    let widget = Rc::new(widget);
    LazyCell::new(Box::new(move || widget))
}

pub fn words(text: String, style: TextStyle) -> Widget {
    Widget { kind: Kind::Text(Text { text, style, color: None, align: Align::Start }), ..Widget::default() }
}
