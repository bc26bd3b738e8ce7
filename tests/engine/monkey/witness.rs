//! Looks at every screen that the monkey meets, and keeps what it takes to find a fault again.

use std::collections::{BTreeMap, BTreeSet};

use riftloom::internals::{App, Report, Rules};
use serde_json::Value;

use super::gesture::{Gesture, is_paused};
use crate::headless::Headless;
use crate::tour::Stop;

pub const SIZES: [(f32, f32); 2] = [(1280.0, 720.0), (1920.0, 1080.0)];
/// Tooltips that are not showing are read on each new kind of screen, and after this many gestures.
const THOROUGH_EVERY: usize = 25;
const GESTURES_SHOWN: usize = 12;
const FAULTS_SHOWN_IN_FULL: usize = 12;

/// A scene, and the sorts of thing that can be pressed in it.
type ScreenKind = (String, BTreeSet<String>);

/// Where a kind of screen was first met.
pub struct Moment {
    pub stop: Stop,
    pub view_state: Value,
}

pub struct Witness {
    rules: Rules,
    seed: u64,
    place: String,
    pub size: (f32, f32),
    gestures: Vec<Gesture>,
    kinds: BTreeMap<ScreenKind, Moment>,
    /// The first of each fault, and how it came about. Faults that differ only in their digits count as one.
    faults: BTreeMap<String, (String, String)>,
}

impl Witness {
    pub fn new(rules: &Rules, seed: u64) -> Witness {
        let (place, gestures, kinds, faults) = Default::default();
        Witness { rules: rules.clone(), seed, place, size: SIZES[0], gestures, kinds, faults }
    }

    pub fn begin(&mut self, place: String, size: (f32, f32)) {
        (self.place, self.size, self.gestures) = (place, size, Vec::new());
    }

    pub fn perform(&mut self, game: &mut Headless, gesture: Gesture) {
        self.gestures.push(gesture.clone());
        gesture.perform(game);
    }

    /// The scene and the screen, unless the game has been left or has failed.
    pub fn look(&mut self, game: &mut Headless) -> Option<(String, Report)> {
        if game.shell.finished() {
            return None;
        }
        if let Some(error) = game.shell.failure() {
            let fault = error.render();
            self.object_to(game, fault);
            return None;
        }
        let is_thorough = self.gestures.len() % THOROUGH_EVERY == THOROUGH_EVERY - 1;
        let scene = game.shell.run().map(|run| run.scenes().pop().unwrap());
        let report = self.inspect(game, scene.as_deref().unwrap_or("the engine"), is_thorough);
        let kind = (scene?, report.targets.iter().filter_map(|target| target.id.as_deref()).map(sort_of).collect());
        let scene = kind.0.clone();
        if !report.busy && !is_paused(&report) && !self.kinds.contains_key(&kind) {
            let stop = Stop { place: self.story(), snapshot: game.run().snapshot().clone() };
            self.kinds.insert(kind, Moment { stop, view_state: game.run().view_state() });
            // Bursts take either size by chance, and a rare screen may be met only once.
            let own = self.size;
            for size in SIZES.into_iter().filter(|size| *size != own).chain([own]) {
                self.size = size;
                game.ui.resize(size.0, size.1);
                self.inspect(game, &scene, true);
                game.ui.draw();
            }
        }
        Some((scene, report))
    }

    fn inspect(&mut self, game: &mut Headless, scene: &str, is_thorough: bool) -> Report {
        let report = if is_thorough { game.ui.report() } else { game.ui.quick_report() };
        for flaw in &report.flaws {
            self.object_to(game, format!("{scene}: {flaw}"));
        }
        report
    }

    pub fn take_moments(&mut self) -> Vec<Moment> {
        std::mem::take(&mut self.kinds).into_values().collect()
    }

    pub fn object_to(&mut self, game: &mut Headless, fault: String) {
        if !self.faults.contains_key(&without_digits(&fault)) {
            let layers = [game.shell.screen()].into_iter().chain(game.shell.overlay());
            let screen: String = layers.map(|layer| self.rules.sources().render(&layer)).collect();
            let story = format!("At {} by {}, from {}\n{screen}", self.size.0, self.size.1, self.story());
            self.object(fault, story);
        }
    }

    pub fn object(&mut self, fault: String, story: String) {
        self.faults.entry(without_digits(&fault)).or_insert((fault, story));
    }

    fn story(&self) -> String {
        let earlier = self.gestures.len().saturating_sub(GESTURES_SHOWN);
        let last: String = self.gestures[earlier..].iter().map(|gesture| format!("\n  {gesture}")).collect();
        format!("{}\nand then {earlier} gestures before these:{last}", self.place)
    }

    pub fn conclude(&mut self) {
        for (fault, story) in self.faults.values().take(FAULTS_SHOWN_IN_FULL) {
            println!("\n==== {fault}\n{story}");
        }
        let all: String = self.faults.values().map(|(fault, _)| format!("\n- {fault}")).collect();
        self.gestures.clear();
        assert!(self.faults.is_empty(), "with MONKEY_SEED={}:{all}", self.seed);
    }
}

impl Drop for Witness {
    fn drop(&mut self) {
        if std::thread::panicking() && !self.gestures.is_empty() {
            println!("With MONKEY_SEED={}, from {}", self.seed, self.story());
        }
    }
}

fn without_digits(text: &str) -> String {
    text.replace(|letter: char| letter.is_ascii_digit(), "")
}

/// `buy` for `buy:3` and `buy_3`.
fn sort_of(id: &str) -> String {
    id.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default().into()
}
