//! Tooltips that are read only when they are first needed. They are most of a busy view, and few are ever shown.

use std::cell::{LazyCell, RefCell};
use std::rc::Rc;

use super::{Align, Kind, Text, TextStyle, Widget};
use crate::tree::Trail;

/// The `id` of what is shown for a tooltip that turns out to be at fault.
pub const BROKEN: &str = "riftloom:broken_tooltip";
/// In all the tooltips of one view, so that one table that is used over and over cannot stall a front end.
const MAX_WIDGETS: usize = 200_000;

pub type Tooltip = LazyCell<Rc<Widget>, Box<dyn FnOnce() -> Rc<Widget>>>;
type Read = dyn Fn(&Trail) -> Result<Widget, String>;

/// The unread tooltips of one view.
pub struct Unread {
    read: Box<Read>,
    /// How many widgets have been read, or the first fault, after which no more are.
    so_far: RefCell<Result<usize, String>>,
}

impl Unread {
    /// `read` is given the trail to the tooltip's widget.
    pub fn new(read: impl Fn(&Trail) -> Result<Widget, String> + 'static) -> Rc<Unread> {
        Rc::new(Unread { read: Box::new(read), so_far: RefCell::new(Ok(0)) })
    }

    pub(super) fn tooltip(self: &Rc<Unread>, trail: &Trail) -> Tooltip {
        let (unread, trail) = (Rc::clone(self), trail.to_vec());
        LazyCell::new(Box::new(move || {
            Rc::new(unread.fetch(&trail).unwrap_or_else(|fault| {
                *unread.so_far.borrow_mut() = Err(fault.clone());
                Widget { id: Some(BROKEN.into()), ..words(fault, TextStyle::Code) }
            }))
        }))
    }

    fn fetch(&self, trail: &Trail) -> Result<Widget, String> {
        let before = self.so_far.borrow().clone()?;
        if before > MAX_WIDGETS {
            return Err(format!("the tooltips of a view have at most {MAX_WIDGETS} widgets"));
        }
        let widget = (self.read)(trail)?;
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
