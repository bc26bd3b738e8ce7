//! Each campaign from the launcher to the end of its first fight, by real clicks and keys. `real_window.rs` says how to
//! run this.
//!
//! The campaign's bot says what to do. The clicks and keys that do it are found by trial in a copy of the game that has
//! no display, so no layout is written down here, and the window must then agree with that copy after every command.

use riftloom::internals::{Event, Opening, Report, Rules, Run, Save};
use serde_json::{Value, json};

use crate::headless::{Headless, loader_of, rules_of};
use crate::real_window::{Window, items};
use crate::support::Workshop;

const SIZE: (f32, f32) = (1280.0, 720.0);
const MOST_COMMANDS: usize = 300;
/// Buttons that only clear the way, which no bot asks for.
const GO_ON: [&str; 2] = ["begin", "dismiss"];
/// Like any key it skips the cues, and it does nothing else.
const SKIP: &str = "ctrl+j";

#[test]
#[ignore = "needs an X display"]
fn emblem() {
    play_until("emblem", |state| state["stores"]["emblem"]["run"]["tally"]["battles"] == 1);
}

#[test]
#[ignore = "needs an X display"]
fn tinker() {
    play_until("tinker", |state| state["stores"]["tinker"]["stats"]["battles"] == 1);
}

#[test]
#[ignore = "needs an X display"]
fn funcy() {
    play_until("funcy", |state| state["scenes"][1]["data"]["journey"]["kills"].as_u64() > Some(0));
}

#[test]
#[ignore = "needs an X display"]
fn crossroads() {
    play_until("crossroads", |state| state["stores"]["emblem"]["run"]["tally"]["battles"] == 1);
}

#[derive(Clone, Debug)]
enum Step {
    /// A target, by its id or else its text.
    Press(String),
    Cell(usize),
    Key(String),
}

fn play_until(pack: &str, is_won: fn(&Value) -> bool) {
    let workshop = Workshop::new();
    let mut window = Window::open(&workshop);
    for id in [&format!("pack:{pack}"), "play", "new_run"] {
        window.press(id);
    }
    let saved = |window: &Window, is_wanted: &dyn Fn(&Value) -> bool| {
        let read = || {
            let files =
                std::fs::read_dir(workshop.path(&format!("home/saves/{pack}"))).ok()?.flatten().map(|file| file.path());
            let mut saves = files.filter(|path| path.extension().is_some_and(|extension| extension == "ron"));
            saves.find_map(|path| Some(Save::read(&path).ok()?.state).filter(is_wanted))
        };
        window.until(|_| read().is_some());
        read().unwrap()
    };
    let rules = rules_of(pack);
    let mut copy = open(&rules, saved(&window, &|_| true), &json!([]));
    let bot = rules.catalogue.best_bot(&copy.run().setup().campaign);
    let mut has_shot = false;
    for _ in 0..MOST_COMMANDS {
        let state = copy.run().snapshot().state();
        if is_won(&state) {
            saved(&window, &|saved| *saved == state);
            return window.screenshot(&format!("{pack}_first_fight_won"));
        }
        assert_eq!(copy.run().outcome(), None, "the bot lost the first fight");
        for step in next_steps(&rules, &bot, &mut copy) {
            match &step {
                Step::Press(name) => window.press(name),
                Step::Cell(cell) => window.click_cell(*cell as u64),
                Step::Key(name) => window.named_key(name),
            }
            if take(&mut copy, &step).expect("it was tried") {
                window.named_key(SKIP);
            }
        }
        let (screen, expected) = (window.screen(), json!(copy.ui.quick_report()));
        assert_eq!(screen["boards"][0]["pieces"], expected["boards"][0]["pieces"], "the window shows {screen}");
        if items(&screen["boards"]).next().is_some() && !std::mem::replace(&mut has_shot, true) {
            window.screenshot(&format!("{pack}_first_fight"));
        }
    }
    panic!("the first fight is not over after {MOST_COMMANDS} commands");
}

fn open(rules: &Rules, state: Value, view_state: &Value) -> Headless {
    // As in the window's settings.
    let mut loader = loader_of(&rules.sources().mods.name);
    loader.preferences.hints.off = true;
    let mut game = Headless::with(loader, rules, Opening::Saved { path: "copy.ron".into(), state }, SIZE, true);
    game.run().set_view_state(view_state).unwrap();
    game.settle();
    game
}

fn names(report: &Report) -> impl Iterator<Item = (&String, riftloom::internals::Point)> {
    let usable = report.targets.iter().filter(|target| !target.disabled);
    usable.map(|target| (target.id.as_ref().unwrap_or(&target.text), target.center()))
}

/// Says whether cues began, or `None` if there is nothing of that name.
fn take(game: &mut Headless, step: &Step) -> Option<bool> {
    let find =
        |game: &Headless, name: &str| names(&game.ui.quick_report()).find(|(own, _)| *own == name).map(|(_, at)| at);
    match step {
        Step::Press(name) => game.click(find(game, name)?),
        Step::Cell(cell) => game.click(game.ui.quick_report().boards.first()?.center_of(*cell)),
        Step::Key(name) => game.send(Event::Key(name.parse().unwrap())),
    }
    let is_busy = game.ui.is_busy();
    game.settle();
    Some(is_busy)
}

/// The steps that give the bot's command. If the screen has no short way to just that one, such as an attack with
/// another weapon, then those that do something to the same cells; failing that, the turn is ended.
fn next_steps(rules: &Rules, bot: &str, copy: &mut Headless) -> Vec<Step> {
    let report = copy.ui.quick_report();
    if let Some((name, _)) = names(&report).find(|(name, _)| GO_ON.contains(&name.as_str())) {
        return vec![Step::Press(name.clone())];
    }
    let (before, view_state) = (copy.run().snapshot().clone(), copy.run().view_state());
    let mut run = Run::open(rules, &before.state()).unwrap();
    let mut command = run.choose(bot).unwrap();
    // The bot's chores in the party's own screens can wait until after the first fight.
    if command["type"] == "open" {
        let goes_on = |command: &Value| command["type"] == "travel" || command["type"] == "leave";
        command = run.legal().unwrap().into_iter().find(goes_on).unwrap();
    }
    assert!(run.submit(&command).is_ok(), "{command}");

    let attempt = |steps: &[Step]| {
        let mut game = open(rules, before.state(), &view_state);
        steps.iter().try_for_each(|step| take(&mut game, step).map(drop))?;
        Some((game.shell.run()?.snapshot().hash.clone(), game.ui.quick_report()))
    };
    let is_exact = |steps: &Vec<Step>| attempt(steps).is_some_and(|(hash, _)| hash == run.snapshot().hash);
    let leads = leads(&command, &report);
    let with = |lead: &[Step], last: Step| [lead, &[last]].concat();
    let mut direct = leads.iter().flat_map(|lead| [lead.clone(), with(lead, Step::Press("confirm".into()))]);
    let mut others = leads.iter().rev().flat_map(|lead| {
        let report = attempt(lead).map(|(_, report)| report);
        let presses = report.iter().flat_map(names).map(|(name, _)| Step::Press(name.clone()));
        // What Enter and Space do depends on the focus, and the engine's own buttons give no command.
        let keys =
            report.iter().flat_map(|report| &report.keys).filter(|key| !["enter", "space"].contains(&key.as_str()));
        let lasts = keys.cloned().map(Step::Key).chain(presses);
        let lasts = lasts.filter(|last| !matches!(last, Step::Press(name) if name.starts_with("riftloom:")));
        lasts.map(|last| with(lead, last)).collect::<Vec<_>>()
    });
    let does_something = |steps: &Vec<Step>| attempt(steps).is_some_and(|(hash, _)| hash != before.hash);
    let nearest = || {
        let fullest = leads.iter().max_by_key(|lead| lead.len()).unwrap();
        let presses = names(&report).map(|(name, _)| name.as_str()).filter(|name| !name.starts_with("riftloom:"));
        let singles = ["end_turn"].into_iter().chain(presses.collect::<Vec<_>>().into_iter().rev());
        let singles = singles.map(|name| vec![Step::Press(name.into())]);
        [with(fullest, Step::Press("confirm".into())), fullest.clone()].into_iter().chain(singles).find(does_something)
    };
    let steps = direct.find(is_exact).or_else(|| others.find(is_exact)).or_else(nearest);
    println!("{command}: {steps:?}");
    steps.unwrap_or_else(|| panic!("no click or key gives {command} on {:?}", report.texts))
}

/// The clicks on the board that may lead up to a command: on who acts, on where or whom, both or neither.
fn leads(command: &Value, report: &Report) -> Vec<Vec<Step>> {
    let pieces = || report.boards.iter().take(1).flat_map(|board| &board.pieces);
    let piece = |field: &str| pieces().find(|piece| piece.id == command[field]).map(|piece| piece.cell);
    let cell = |field: &str| command[field].as_u64().filter(|_| pieces().next().is_some()).map(|cell| cell as usize);
    let (actor, goal) = (piece("unit").or(piece("squad")), piece("target").or(cell("to")).or(cell("cell")));
    let wanted: [&[Option<usize>]; 5] = [&[], &[goal], &[actor], &[actor, actor], &[actor, goal]];
    wanted.iter().filter_map(|cells| cells.iter().map(|cell| cell.map(Step::Cell)).collect()).collect()
}
