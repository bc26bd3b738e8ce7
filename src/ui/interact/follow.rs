//! Keeps what is shown in step with the app, holding the screen back while cues play on it.

use std::rc::Rc;

use super::Ui;
use crate::ui::layout::Node;
use crate::ui::player::Log;
use crate::ui::widget::{Board, Kind, Widget};
use crate::ui::{App, Cue};

/// A camera with further to go than this many cells jumps.
const LONGEST_GLIDE: f32 = 6.0;

impl Ui {
    /// Takes the app's new cues, screen and overlay.
    pub(super) fn follow(&mut self, app: &mut dyn App) {
        if app.session() != self.session {
            let (window, scale, inputs, has_pressed) = (self.window, self.scale, self.inputs, self.has_pressed);
            let (pointer, focus) = (self.pointer.at_rest(), self.focus.cleared());
            *self = Ui {
                window,
                page: self.page,
                scale,
                inputs,
                has_pressed,
                pointer,
                focus,
                session: app.session(),
                ..Ui::default()
            };
        }
        self.player.comfort = app.comfort();
        self.side_width = app.side_width();
        self.resize(self.window.width, self.window.height);
        let (mut screen, overlay, cues) = (app.screen(), app.overlay(), app.take_cues());
        let cued = !cues.is_empty();
        if cued {
            self.play(cues, &screen);
        }
        let playing_on = self.stage_id.as_ref().filter(|_| self.player.stage.is_some());
        if let Some((shown, id)) = self.shown.as_ref().zip(playing_on)
            && find_board(shown, id).is_some()
            && find_board(&screen, id).is_none_or(|board| board.camera.is_none())
        {
            // The panels would give away how a fight ends. A camera has to follow its hero at once, though.
            screen = Rc::clone(shown);
        }
        if !same(self.shown.as_ref(), Some(&screen)) || !same(self.overlay.as_ref(), overlay.as_ref()) {
            (self.shown, self.overlay) = (Some(screen), overlay);
            self.sprites = app.sprites().clone();
            self.lay_out();
        } else if cued || self.layout.waiting != self.player.is_busy() || self.logged != self.player.log.added {
            self.settle();
        }
        self.place_callout(app);
    }

    fn play(&mut self, cues: Vec<Cue>, screen: &Rc<Widget>) {
        if self.player.stage.is_none() {
            let old = self.shown.iter().flat_map(|shown| shown.walk()).filter(|widget| widget.board().is_some());
            let old: Vec<&Widget> = old.collect();
            let kept = old.iter().find(|widget| find_board(screen, &widget.id).is_some());
            let chosen =
                kept.or(old.first()).copied().or_else(|| screen.walk().find(|widget| widget.board().is_some()));
            self.player.stage = chosen.and_then(|widget| Some(stage(widget.board()?, find_board(screen, &widget.id))));
            self.stage_id = chosen.map(|widget| widget.id.clone());
        }
        self.just_cued |= !self.player.is_busy();
        self.changed = true;
        self.player.enqueue(cues);
    }

    pub(super) fn lay_out(&mut self) {
        if let Some(screen) = &self.shown {
            self.layout.show(screen, self.overlay.as_ref(), self.page, self.window, self.scale);
            self.settle();
        }
    }

    /// Fits what is remembered about widgets to the widgets that there are now.
    pub(super) fn settle(&mut self) {
        self.changed = true;
        self.layout.set_waiting(self.player.is_busy());
        let has_grown = std::mem::replace(&mut self.logged, self.player.log.added) != self.logged;
        for node in self.layout.nodes.iter_mut().filter(|node| matches!(node.widget.kind, Kind::Log(_))) {
            let rows = self.player.log.rows(node.area.width, self.scale).len() as f32;
            let height = rows * Log::font(self.scale).line_height() + 2.0 * Log::PADDING * self.scale;
            node.overflow = (height - node.area.height).max(0.0);
            if has_grown {
                self.scrolls.remove(&node.identity);
            }
        }
        let nodes = &self.layout.nodes;
        self.scrolls.retain(|identity, _| nodes.iter().any(|node| node.identity == *identity));
        self.cameras.retain(|identity, _| nodes.iter().any(|node| node.identity == *identity));
        let is_staged = |node: &&Node| node.widget.board().is_some() && Some(&node.widget.id) == self.stage_id.as_ref();
        self.staged = nodes.iter().find(is_staged).map(|node| node.identity);
        self.layout.scroll(&self.scrolls);
        self.reveal_selected();
        self.carried.take_if(|carried| self.layout.find(carried.source).is_none());
        self.tooltip.forget_layout();
        self.callout.is_stale = true;
        if self.explained().is_none() {
            self.explaining = None;
        }
        self.settle_focus();
    }

    /// A box that is selected while it is out of sight is scrolled to, once.
    fn reveal_selected(&mut self) {
        let nodes = &self.layout.nodes;
        let is_selected = |index: &usize| nodes[*index].widget.selected && nodes[*index].widget.container().is_some();
        let selected: Vec<usize> = (0..nodes.len()).filter(is_selected).collect();
        let before = std::mem::replace(&mut self.selected, selected.iter().map(|&at| nodes[at].identity).collect());
        let is_missed = |node: &Node| !node.clip.overlaps(node.area) && !before.contains(&node.identity);
        if let Some(index) = selected.into_iter().find(|&index| is_missed(&nodes[index])) {
            self.reveal(index);
        }
    }

    /// Ends the cues. Returns whether an input that means "go on" should stop at that.
    pub(super) fn skip_cues(&mut self, app: &mut dyn App) -> bool {
        if !self.player.is_busy() || self.layout.has_modal_overlay() {
            return false;
        }
        let follows_a_hero = self.player.stage.as_ref().is_some_and(|board| board.camera.is_some());
        self.player.skip();
        self.follow(app);
        !follows_a_hero
    }

    pub(super) fn glide_cameras(&mut self, seconds: f32) {
        let glides = !self.player.comfort.reduced_motion && !self.player.comfort.is_instant();
        for node in &self.layout.nodes {
            let Some(goal) = node.widget.board().and_then(|board| Some(board.position(board.camera?.cell))) else {
                continue;
            };
            let at = self.cameras.entry(node.identity).or_insert(goal);
            let distance = (goal - *at).length();
            self.changed |= distance > 0.0;
            *at = if glides && (0.03..LONGEST_GLIDE).contains(&distance) {
                at.lerp(goal, 1.0 - (-22.0 * seconds).exp())
            } else {
                goal
            };
        }
    }
}

fn same(old: Option<&Rc<Widget>>, new: Option<&Rc<Widget>>) -> bool {
    old.map(Rc::as_ptr) == new.map(Rc::as_ptr)
}

fn find_board<'a>(screen: &'a Widget, id: &Option<String>) -> Option<&'a Board> {
    screen.walk().filter(|widget| widget.id == *id).find_map(Widget::board).map(Rc::as_ref)
}

/// The old board without its marks, knowing the new one's kinds of tile too, since cues may change cells to those.
fn stage(old: &Board, new: Option<&Board>) -> Board {
    let mut board = Board { marks: Vec::new(), ..old.clone() };
    let is_new = |key: &String| old.legend.binary_search_by(|look| look.key.cmp(key)).is_err();
    board.legend.extend(new.iter().flat_map(|new| &new.legend).filter(|look| is_new(&look.key)).cloned());
    board
}
