//! The walk through a screen's tooltips, for the keyboard. It leaves the focus and the hover where they are, so that
//! the panel about a hovered thing stays to be read.

use super::arrows::distance;
use super::{Spot, Ui};
use crate::ui::App;
use crate::ui::geometry::point;
use crate::ui::key::{Code, Key};
use crate::ui::layout::{Identity, Node};

const CONTROL: &str = "riftloom:explain";

pub struct Explaining {
    at: Identity,
    /// Says how to go on, and how to stop.
    pub caption: String,
}

impl Ui {
    /// Every widget that has a tooltip and can be reached.
    pub(in crate::ui) fn explainable(&self) -> impl Iterator<Item = (usize, &Node)> {
        self.layout.reachable().filter(|(_, node)| node.widget.tooltip.is_some() && !node.area.is_empty())
    }

    pub(in crate::ui) fn explained(&self) -> Option<(usize, &Node)> {
        let at = self.explaining.as_ref()?.at;
        self.explainable().find(|(_, node)| node.identity == at)
    }

    pub(super) fn explained_spot(&self) -> Option<(&Node, Spot)> {
        self.explained().map(|(_, node)| (node, Spot { identity: node.identity, cell: self.cursor(node) }))
    }

    /// Starts where the player is looking, if the key is the one for that.
    pub(super) fn begin_explaining(&mut self, app: &dyn App, key: Key) -> bool {
        if !app.keys(CONTROL).contains(&key) {
            return false;
        }
        let looked_at = self.attention(|node| node.widget.tooltip.is_some()).map(|(_, spot)| spot.identity);
        let best = |(_, node): &(usize, &Node)| (Some(node.identity) != looked_at, node.visible_area().is_empty());
        if let Some((index, _)) = self.explainable().min_by_key(best) {
            self.explain(app, index);
        }
        true
    }

    /// Any key that does not move ends the walk. Returns whether the key is used up.
    pub(super) fn explain_key(&mut self, app: &dyn App, pressed: Key, meant: Key) -> bool {
        let Some((index, node)) = self.explained() else { return false };
        let towards = |x: f32, y: f32| {
            let ahead =
                self.explainable().filter_map(|(to, it)| Some((to, distance(node.area, it.area, point(x, y))?)));
            ahead.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(to, _)| to)
        };
        let all = || self.explainable().map(|(to, _)| to);
        let next = match meant.code {
            Code::Tab if meant.shift => all().filter(|to| *to < index).last().or(all().last()),
            Code::Tab => all().find(|to| *to > index).or(all().next()),
            Code::Left => towards(-1.0, 0.0),
            Code::Right => towards(1.0, 0.0),
            Code::Up => towards(0.0, -1.0),
            Code::Down => towards(0.0, 1.0),
            code => {
                self.explaining = None;
                return matches!(code, Code::Escape | Code::Enter) || app.keys(CONTROL).contains(&pressed);
            }
        };
        self.explain(app, next.unwrap_or(index));
        true
    }

    fn explain(&mut self, app: &dyn App, index: usize) {
        let at = self.layout.nodes[index].identity;
        self.explaining = Some(Explaining { at, caption: app.text("riftloom:explaining") });
        self.reveal(index);
    }
}
