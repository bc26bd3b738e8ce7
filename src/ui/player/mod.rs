//! Plays cues on a copy of the board. A cue changes that copy as it starts; what moves is worked out from its age.

mod log;
mod pose;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

pub use log::Log;
pub use pose::{Pose, ease_out};

use super::comfort::Comfort;
use super::cue::{Cue, Effect};
use super::widget::{Board, Gauge, Piece};

const SECONDS_PER_STEP: f32 = 0.06;
const LONGEST_WALK: f32 = 1.5;
/// More cues than this at once still change the board, but are not drawn.
const MOST_PLAYING: usize = 256;
const MOST_SOUNDS: usize = 4;
/// On one cell. At instant speed a whole turn's come at once, and would bury the board.
const MOST_INSTANT_FLOATS: usize = 2;
/// A mark that does not move catches the eye less, so it stays for at least this many seconds.
const BRIEFEST_STILL: f32 = 0.7;

/// A cue that has started and can still be seen.
pub struct Playing {
    pub effect: Effect,
    /// Its piece, as it was before the cue.
    pub before: Option<Piece>,
    /// In seconds.
    pub age: f32,
    pub lasts: f32,
}

impl Playing {
    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.age / self.lasts).clamp(0.0, 1.0)
    }
}

#[derive(Default)]
pub struct Player {
    /// The board that cues are changing, shown in place of the view's while they play.
    pub stage: Option<Board>,
    pub playing: Vec<Playing>,
    pub log: Log,
    pub comfort: Comfort,
    /// The ids of the sounds that have started, until the window takes them.
    pub sounds: Vec<String>,
    queue: VecDeque<Cue>,
    /// Seconds until the next cue may start. Below zero, it is late, and starts that far in.
    wait: f32,
    /// The age of the last cue that started, which a `together` cue shares.
    latest_age: f32,
}

impl Player {
    pub fn enqueue(&mut self, cues: Vec<Cue>) {
        if !self.is_busy() {
            (self.wait, self.latest_age) = (0.0, 0.0);
        }
        self.queue.extend(cues);
        self.advance(0.0);
    }

    /// Whether the new view has to wait. Numbers and sparks may linger after that.
    pub fn is_busy(&self) -> bool {
        self.wait > 0.0 || !self.queue.is_empty()
    }

    pub fn is_moving(&self) -> bool {
        self.is_busy() || !self.playing.is_empty()
    }

    pub fn advance(&mut self, seconds: f32) {
        self.wait -= seconds;
        self.playing.iter_mut().for_each(|playing| playing.age += seconds);
        while let Some(cue) = self.queue.pop_front_if(|cue| cue.together || self.wait <= 0.0) {
            if !cue.together {
                self.latest_age = -self.wait;
            }
            if self.start(cue.effect)
                && let Some(id) = cue.sound
            {
                self.sound(&id);
            }
        }
        self.playing.retain(|playing| playing.age < playing.lasts);
        if !self.is_busy() {
            self.leave_stage();
        }
    }

    /// Drops what is left, except for the log's lines.
    pub fn skip(&mut self) {
        for cue in self.queue.drain(..) {
            if let Effect::Log(line) = cue.effect {
                self.log.push(line);
            }
        }
        self.playing.retain(|playing| matches!(playing.effect, Effect::Float { .. }));
        self.leave_stage();
    }

    /// Sounds that are due in one frame are each played once, and a crowd of them is cut short.
    pub fn sound(&mut self, id: &str) {
        let most = if self.comfort.is_instant() { 2 } else { MOST_SOUNDS };
        if self.sounds.len() < most && !self.sounds.iter().any(|due| due == id) {
            self.sounds.push(id.into());
        }
    }

    fn leave_stage(&mut self) {
        (self.stage, self.wait) = (None, 0.0);
    }

    /// False if the cue is about a piece or a cell that is not there.
    fn start(&mut self, effect: Effect) -> bool {
        let before = match (&effect, &mut self.stage) {
            (Effect::Log(line), _) => {
                self.log.push(line.clone());
                return true;
            }
            (Effect::Sound, _) => return true,
            (Effect::Banner(_) | Effect::Pause(_), _) => None,
            (_, Some(board)) if fits(&effect, board) => apply(&effect, board),
            _ => return false,
        };
        if let Effect::Float { cell, .. } = effect
            && self.comfort.is_instant()
        {
            self.make_room_at(cell);
        }
        let (holds, lasts) = self.paced(&effect);
        self.wait = self.wait.max(holds - self.latest_age);
        if self.playing.len() < MOST_PLAYING {
            self.playing.push(Playing { effect, before, age: self.latest_age, lasts });
        }
        true
    }

    /// Drops a cell's oldest float, if one more would be too many.
    fn make_room_at(&mut self, place: usize) {
        let is_there = |playing: &Playing| matches!(playing.effect, Effect::Float { cell, .. } if cell == place);
        if self.playing.iter().filter(|playing| is_there(playing)).count() >= MOST_INSTANT_FLOATS
            && let Some(oldest) = self.playing.iter().position(is_there)
        {
            self.playing.remove(oldest);
        }
    }

    /// [`timing`] at the player's speed. Words stay long enough to read at any.
    fn paced(&self, effect: &Effect) -> (f32, f32) {
        let ((holds, lasts), comfort) = (timing(effect), self.comfort);
        let lasts = match effect {
            Effect::Float { .. } => lasts * comfort.cue_length.max(1.0),
            Effect::Banner(_) if comfort.is_instant() => lasts + 1.0,
            Effect::Banner(_) => return (holds * comfort.cue_length.max(0.75), lasts * comfort.cue_length.max(0.75)),
            _ if self.shows_stills() => lasts.max(BRIEFEST_STILL),
            _ => lasts * comfort.cue_length,
        };
        (holds * comfort.cue_length, lasts)
    }

    /// Whether cues leave still marks, and move nothing.
    pub fn shows_stills(&self) -> bool {
        self.comfort.reduced_motion || self.comfort.is_instant()
    }
}

impl Effect {
    pub fn piece(&self) -> Option<&str> {
        match self {
            Effect::Move { piece, .. }
            | Effect::Warp { piece, .. }
            | Effect::Strike { piece, .. }
            | Effect::Bar { piece, .. }
            | Effect::Remove { piece } => Some(piece),
            Effect::Spawn(piece) => Some(&piece.id),
            _ => None,
        }
    }
}

/// Whether the board has the piece and the cells that the cue names.
fn fits(effect: &Effect, board: &Board) -> bool {
    let cells = match effect {
        Effect::Spawn(piece) => return piece.cell < board.tiles.len(),
        Effect::Move { path, .. } if path.is_empty() => return false,
        Effect::Move { path: cells, .. } | Effect::Burst { cells, .. } | Effect::Tiles { cells, .. } => {
            cells.as_slice()
        }
        Effect::Warp { cell, .. } | Effect::Strike { cell, .. } | Effect::Float { cell, .. } => {
            std::slice::from_ref(cell)
        }
        _ => &[],
    };
    cells.iter().all(|cell| *cell < board.tiles.len())
        && effect.piece().is_none_or(|id| board.pieces.iter().any(|piece| piece.id == id))
}

/// Leaves the board as it is after the cue, and returns the cue's piece as it was.
fn apply(effect: &Effect, board: &mut Board) -> Option<Piece> {
    let place = effect.piece().and_then(|id| board.pieces.iter().position(|piece| piece.id == id));
    let before = place.map(|place| board.pieces[place].clone());
    match (effect, place) {
        (Effect::Move { path, .. }, Some(place)) => board.pieces[place].cell = *path.last()?,
        (Effect::Warp { cell, .. }, Some(place)) => board.pieces[place].cell = *cell,
        (Effect::Bar { value, max, .. }, Some(place)) => {
            let bar = &mut board.pieces[place].bar;
            let max = max.or(bar.map(|bar| bar.max));
            *bar = max.map(|max| Gauge { value: *value, max, color: bar.and_then(|bar| bar.color) });
        }
        (Effect::Remove { .. }, Some(place)) => drop(board.pieces.remove(place)),
        (Effect::Spawn(piece), Some(place)) => board.pieces[place] = Piece::clone(piece),
        (Effect::Spawn(piece), None) => board.pieces.push(Piece::clone(piece)),
        (Effect::Tiles { cells, tile }, _) => {
            let look = board.legend.iter().position(|look| look.key == *tile);
            cells.iter().for_each(|cell| board.tiles[*cell] = look);
        }
        _ => {}
    }
    before
}

/// For how many seconds a cue holds up the next, and for how many it can be seen.
fn timing(effect: &Effect) -> (f32, f32) {
    let whole = |seconds: f32| (seconds, seconds);
    match effect {
        Effect::Move { path, .. } => whole((path.len() as f32 * SECONDS_PER_STEP).min(LONGEST_WALK)),
        Effect::Warp { .. } => whole(0.5),
        // The next cue starts as the blow lands, while the striker draws back.
        Effect::Strike { sprite: None, .. } => (0.15, 0.3),
        Effect::Strike { .. } => whole(0.24),
        Effect::Float { big, .. } => {
            if *big {
                (0.25, 1.1)
            } else {
                (0.12, 0.85)
            }
        }
        Effect::Bar { .. } => whole(0.3),
        Effect::Burst { .. } => (0.2, 0.5),
        Effect::Spawn(_) => whole(0.26),
        Effect::Remove { .. } => whole(0.36),
        Effect::Tiles { .. } => (0.2, 0.4),
        Effect::Banner(banner) => {
            let letters = banner.text.chars().chain(banner.detail.iter().flat_map(|detail| detail.chars())).count();
            whole((0.55 + letters as f32 * 0.035).min(6.0))
        }
        Effect::Shake => (0.12, 0.35),
        Effect::Pause(seconds) => whole(*seconds),
        Effect::Log(_) | Effect::Sound => whole(0.0),
    }
}
