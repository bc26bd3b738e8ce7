//! The designer's lab, through the same `App` that the front ends drive.

use std::time::{Duration, Instant};

use riftloom::game::{Choices, Loader};
use riftloom::mods::Selection;
use riftloom::shell::{Opening, Play, PlayOptions, Shell};
use riftloom::ui::{App, Input, text};
use serde_json::{Value, json};

use crate::support::{PATIENCE, Workshop, assert_has};

/// The hero bites whenever it can, and so beats the warden as it comes.
const BOT: &str = "require('riftloom').bots:define({ campaign = 'duel:duel', choose = function(game)
    return game:legal('bite')[1] or { type = 'wait' }
end })";

struct Lab {
    workshop: Workshop,
    shell: Shell,
}

impl Lab {
    fn open() -> Lab {
        let workshop = Workshop::duel();
        workshop.write("duel/scripts/skilled.lua", BOT);
        let presenter = "require('riftloom').present('duel:hurt', function(event)
            return { { type = 'log', text = 'fighter ' .. event.fighter .. ' has ' .. event.hp } } end)";
        workshop.write("duel/scripts/log.lua", presenter);
        let mut loader = Loader::new(Selection::new(workshop.path("duel").to_str().unwrap()));
        let rules = loader.rules().unwrap();
        let setup = rules.catalogue.setup(rules.sources(), &Choices::default()).unwrap();
        let record = Some(workshop.path("run.ron"));
        let options = PlayOptions { dev: true, opens_lab: true, scratch: true, record, ..PlayOptions::default() };
        Lab { shell: Shell::playing(Play::open(loader, &rules, Opening::Run(setup), options).unwrap()), workshop }
    }

    /// The game's screen and the lab, on one line.
    fn screen(&mut self) -> String {
        let trees = [Some(self.shell.screen()), self.shell.overlay()];
        let pages: String = trees.iter().flatten().map(|tree| text::render(tree, &|key| key.into())).collect();
        pages.split_whitespace().filter(|word| *word != "|").collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn until(&mut self, part: &str) -> String {
        let started = Instant::now();
        while !self.screen().contains(part) {
            assert!(started.elapsed() < PATIENCE, "no {part:?} in {}", self.screen());
            std::thread::sleep(Duration::from_millis(20));
            self.shell.take_cues();
            self.shell.poll();
        }
        self.screen()
    }

    fn give(&mut self, command: Value) {
        self.shell.input(Input::Command(command));
    }

    fn work(&mut self, verb: &str, mut details: Value) -> String {
        (details["type"], details["do"]) = ("riftloom:lab".into(), verb.into());
        self.shell.input(Input::Action(details));
        self.screen()
    }

    fn tool(&mut self, action: Value) -> String {
        self.work("tool", json!({ "tool": "core:fighters", "action": action }))
    }

    fn type_line(&mut self, line: &str) -> String {
        line.chars().map(String::from).chain(["enter".into()]).for_each(|key| self.shell.type_key(&key));
        self.screen()
    }
}

fn bite() -> Value {
    json!({ "type": "bite", "target": 2 })
}

fn fighters(screen: &str) -> &str {
    screen.split("[1]").next().unwrap()
}

#[test]
fn the_timeline_goes_back_and_forth_and_plays_on_from_any_moment() {
    let mut lab = Lab::open();
    let mut screens = vec![lab.screen()];
    for _ in 0..3 {
        lab.give(bite());
        screens.push(lab.screen());
    }
    for moment in [1, 3, 0, 2] {
        let screen = lab.work("seek", json!({ "to": moment }));
        assert_eq!(fighters(&screen), fighters(&screens[moment]));
        assert_has(screen, &[&format!("{moment} / 3")]);
    }
    lab.work("seek", json!({ "to": 1 }));
    lab.give(json!({ "type": "wait" }));
    assert_has(lab.work("tab", json!({ "tab": "timeline" })), &["2 / 2", "2 wait", "1 bite target=2"]);
}

#[test]
fn after_an_edit_the_lab_lists_it_replays_to_the_first_change_and_compares_the_odds() {
    let mut lab = Lab::open();
    lab.give(json!({ "type": "step", "to": 17 }));
    lab.give(json!({ "type": "step", "to": 18 }));
    lab.give(bite());
    let before = lab.screen();
    lab.workshop.edit("duel/data/beasts.ron", "hp: 20, bite: 2", "hp: 20, bite: 12");
    assert_eq!(fighters(&lab.until("duel:warden bite: 2 → 12")), fighters(&before));

    let replayed = lab.work("replay", json!({}));
    assert_has(
        &replayed,
        &["Command 2 turns out differently: step to=18", "2 / 2", "Before fighter 1 has 2", "Now fighter 1 has 1"],
    );
    assert_eq!(fighters(&lab.work("return", json!({}))), fighters(&before));
    assert_has(
        lab.until("200 of 200 fights"),
        &["The bot wins 100.0% (98–100%) 0.0% (0–2%)", "Harder. Seeds no longer won: 200", "Turns in tolling"],
    );
    assert_has(lab.work("tab", json!({ "tab": "cost" })), &["By mod", "duel/lib/battle.lua:"]);

    lab.work("tab", json!({ "tab": "edit" }));
    lab.workshop.edit("duel/scripts/warden.lua", "shatters_at = 20", "shatters_at = 21");
    assert_has(lab.until("duel/scripts/warden.lua:4"), &["shatters_at = 20 }, → params"]);
}

#[test]
fn tools_and_the_console_change_the_fight_and_its_recording_still_replays() {
    let mut lab = Lab::open();
    assert_has(lab.tool(json!({ "type": "hp", "fighter": 1, "hp": 7 })), &["Hero 7/30"]);
    assert_has(lab.tool(json!({ "type": "phase", "fighter": 2, "phase": "shattered" })), &["Rat 3/3"]);
    assert_has(lab.work("tab", json!({ "tab": "core:fighters" })), &["shattered (riftloom:text_selected)"]);

    lab.work("tab", json!({ "tab": "console" }));
    assert!(lab.shell.is_typing());
    assert_has(lab.type_line("data.fighters[1].hp = 30"), &["Hero 30/30"]);
    assert_has(lab.type_line("data.nothing.hp"), &["attempt to index nil"]);
    ["up", "up", "backspace", "backspace"].into_iter().for_each(|key| lab.shell.type_key(key));
    assert_has(lab.type_line("29"), &["Hero 29/30"]);
    lab.shell.type_key("escape");

    lab.work("tab", json!({ "tab": "state" }));
    ["scenes", "scenes[1]"].into_iter().for_each(|path| drop(lab.work("fold", json!({ "path": path }))));
    assert_has(lab.work("fold", json!({ "path": "scenes[1].data" })), &["spawned 3"]);
    lab.give(bite());
    lab.shell.close();
    assert_has(lab.workshop.run("replay run.ron").ok().stdout, &["1 command gave the recorded results"]);
}

#[test]
fn why_lists_what_was_tried_and_the_line_of_what_acted() {
    let mut lab = Lab::open();
    lab.tool(json!({ "type": "phase", "fighter": 2, "phase": "shattered" }));
    lab.give(json!({ "type": "wait" }));
    lab.give(json!({ "type": "wait" }));
    let why = lab.work("tab", json!({ "tab": "core:why" }));
    assert_has(
        why,
        &["Warden (#2), turn 2 – core:summon It has no uses left. ✓ core:attack core/scripts/behaviours/attack.lua:5"],
    );
}

#[test]
fn the_bot_plays_the_fight_out() {
    let mut lab = Lab::open();
    lab.work("bot", json!({}));
    assert!(!lab.until("Play again").contains("Warden"));
}
