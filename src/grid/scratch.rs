//! Lists for the length of one search. A new allocation is seldom in the processor's cache, and the last one used is.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

use super::Cell;

pub trait Pooled: Copy + 'static {
    fn spares() -> &'static LocalKey<RefCell<Vec<Vec<Self>>>>;
}

macro_rules! pooled {
    ($($item:ty),*) => {$(
        impl Pooled for $item {
            fn spares() -> &'static LocalKey<RefCell<Vec<Vec<Self>>>> {
                thread_local!(static SPARES: RefCell<Vec<Vec<$item>>> = const { RefCell::new(Vec::new()) });
                &SPARES
            }
        }
    )*};
}
pooled![bool, u32, [u32; 8], Cell, (Cell, u64), (i32, i32)];

/// A list whose memory is kept for the next.
#[derive(Debug, PartialEq)]
pub struct Scratch<T: Pooled>(Vec<T>);

impl<T: Pooled> Scratch<T> {
    pub fn empty() -> Scratch<T> {
        Scratch(T::spares().with_borrow_mut(Vec::pop).unwrap_or_default())
    }

    pub fn filled(item: T, length: usize) -> Scratch<T> {
        let mut list = Scratch::empty();
        list.resize(length, item);
        list
    }
}

impl<T: Pooled> FromIterator<T> for Scratch<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Scratch<T> {
        let mut list = Scratch::empty();
        list.extend(items);
        list
    }
}

impl<T: Pooled> Drop for Scratch<T> {
    fn drop(&mut self) {
        self.0.clear();
        T::spares().with_borrow_mut(|spares| spares.push(std::mem::take(&mut self.0)));
    }
}

impl<T: Pooled> Deref for Scratch<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T: Pooled> DerefMut for Scratch<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}
