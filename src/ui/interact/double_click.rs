//! A click often puts another choice under the pointer, which the second half of a double click must not make.

use super::Ui;
use crate::ui::geometry::Point;
use crate::ui::layout::Node;

const SECONDS: f32 = 0.3;
/// How far the pointer may slip between the two clicks, in units.
const SLIP: f32 = 4.0;

pub struct FirstClick {
    at: Point,
    /// `None` on a board.
    words: Option<Vec<String>>,
    seconds_left: f32,
}

impl Ui {
    /// Call it before the click takes effect.
    pub(super) fn note_click(&mut self, at: Point) {
        let target = self.spot_under(at, Node::is_target).filter(|(node, _)| !node.disabled);
        let words = target.map(|(_, spot)| spot.cell.is_none().then(|| self.words_under(at)));
        self.pointer.first_click = words.map(|words| FirstClick { at, words, seconds_left: SECONDS });
    }

    /// Clicking away at one button, such as End Turn, or at a board, stays possible.
    pub(super) fn would_misclick(&self) -> bool {
        let Some(first) = &self.pointer.first_click else { return false };
        let Some(at) = self.pointer.at.filter(|at| (*at - first.at).length() <= SLIP * self.scale) else {
            return false;
        };
        let Some(first_words) = &first.words else {
            return self.spot_under(at, Node::is_target).is_some_and(|(_, spot)| spot.cell.is_none());
        };
        let words = self.words_under(at);
        !words.is_empty() && words != *first_words
    }

    pub(super) fn age_first_click(&mut self, seconds: f32) {
        let Some(first) = &mut self.pointer.first_click else { return };
        first.seconds_left -= seconds;
        if first.seconds_left <= 0.0 {
            // The screen's report was `busy` until now.
            self.changed |= self.would_misclick();
            self.pointer.first_click = None;
        }
    }

    /// Without their counts, so that a stack which grows or shrinks is still the same choice. A bare number is kept.
    fn words_under(&self, at: Point) -> Vec<String> {
        let Some(target) = self.layout.under(at, Node::is_target) else { return Vec::new() };
        let is_inside = |index: &usize| self.layout.ancestry(*index).any(|above| above == target);
        let parts = (0..self.layout.nodes.len()).filter(is_inside).map(|index| &self.layout.nodes[index]);
        let is_of_a_count = |letter: char| letter.is_numeric() || " ()×".contains(letter);
        let texts: Vec<String> = parts.flat_map(|node| self.texts(node)).map(String::from).collect();
        let words: Vec<String> = texts.iter().map(|text| text.replace(is_of_a_count, "")).collect();
        if words.iter().all(String::is_empty) { texts } else { words }
    }
}
