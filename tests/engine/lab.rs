//! The designer's lab, through the same `App` that the front ends drive.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use riftloom::internals::{
    App, Choices, Input, Loader, Opening, Play, PlayOptions, Recording, Rules, Run, Selection, Setup, Shell, text,
};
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
        Lab::over(workshop, loader, &rules, setup)
    }

    fn of_game(pack: &str, scenario: Option<&str>) -> Lab {
        let mut loader = Loader::new(Selection::new(pack));
        let rules = loader.rules().unwrap();
        let choices = Choices { seed: 1, scenario: scenario.map(String::from), ..Choices::default() };
        let setup = rules.catalogue.setup(rules.sources(), &choices).unwrap();
        Lab::over(Workshop::new(), loader, &rules, setup)
    }

    fn over(workshop: Workshop, loader: Loader, rules: &Rules, setup: Setup) -> Lab {
        let record = Some(workshop.path("run.ron"));
        let options = PlayOptions { dev: true, opens_lab: true, scratch: true, record, ..PlayOptions::default() };
        Lab { shell: Shell::playing(Play::open(loader, rules, Opening::Run(setup), options).unwrap()), workshop }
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

    /// Turns to the console first.
    fn console(&mut self, line: &str) -> String {
        self.work("tab", json!({ "tab": "console" }));
        self.type_line(line)
    }

    /// Asks the console.
    #[track_caller]
    fn assert_holds(&mut self, condition: &str) {
        let mark = self.screen().len();
        assert_has(self.console(&format!("({condition}) and 'held_' .. {mark}")), &[&format!("held_{mark}")]);
    }

    /// The game's own screen.
    fn game(&mut self) -> String {
        text::render(&self.shell.screen(), &|key| key.into())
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
    assert_has(lab.work("tab", json!({ "tab": "timeline" })), &["2 / 2", "2 Wait", "1 Bite"]);
}

#[test]
fn undo_takes_the_log_back_to_the_opening_lines() {
    let mut lab = Lab::of_game("funcy", Some("frost_knight"));
    let log = |lab: &mut Lab| -> Vec<String> {
        lab.shell.take_cues().iter().filter_map(|cue| Some(cue.log_line()?.to_owned())).collect()
    };
    let (opening, session) = (log(&mut lab), lab.shell.session());
    assert_has(opening.join(" "), &["Depth 12"]);
    lab.give(json!({ "type": "wait" }));
    lab.give(json!({ "type": "riftloom:undo" }));
    assert_eq!((log(&mut lab), lab.shell.session()), (opening, session + 1));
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
        &["Command 2 turns out differently: Step", "2 / 2", "As played fighter 1 has 2", "Now fighter 1 has 1"],
    );
    assert_eq!(fighters(&lab.work("return", json!({}))), fighters(&before));
    assert_has(
        lab.until("200 of 200 fights"),
        &["100.0% (98–100%) Now", "0.0% (0–2%) Harder. Seeds no longer won: 200", "Turns in each phase · Warden"],
    );
    assert_has(lab.work("tab", json!({ "tab": "cost" })), &["By mod", "duel/lib/battle.lua:"]);

    lab.work("tab", json!({ "tab": "edit" }));
    lab.workshop.edit("duel/scripts/warden.lua", "shatters_at = 20", "shatters_at = 21");
    assert_has(lab.until("duel/scripts/warden.lua:4"), &["shatters_at = 20 }, + params"]);
    // The fights under the last rules are now those before the edit.
    assert_has(lab.until("200 of 200 fights"), &["0.0% (0–2%) Now", "No clear change"]);
}

/// The warden bites after the second of three commands, and has just been made to bite harder.
fn after_an_edit() -> Lab {
    let mut lab = Lab::open();
    [17, 18].into_iter().for_each(|to| lab.give(json!({ "type": "step", "to": to })));
    lab.give(bite());
    lab.workshop.edit("duel/data/beasts.ron", "hp: 20, bite: 2", "hp: 20, bite: 12");
    lab.until("duel:warden bite: 2 → 12");
    lab
}

#[test]
fn each_replay_is_of_the_fight_as_played_until_the_designer_plays_on() {
    let mut lab = after_an_edit();
    for _ in 0..2 {
        assert_has(lab.work("replay", json!({})), &["Command 2 turns out differently", "2 / 2"]);
    }
    lab.workshop.edit("duel/data/beasts.ron", "bite: 12", "bite: 2");
    assert!(!lab.until("bite: 12 → 2").contains("turns out"));
    assert_has(lab.work("replay", json!({})), &["turns out the same", "3 / 3"]);
    lab.give(bite());
    assert!(!lab.screen().contains("turns out"));
    assert_has(lab.work("replay", json!({})), &["turns out the same", "4 / 4"]);
}

#[test]
fn a_replay_takes_in_the_commands_after_the_present_one() {
    let mut lab = after_an_edit();
    lab.work("seek", json!({ "to": 0 }));
    assert_has(lab.work("replay", json!({})), &["Command 2 turns out differently"]);
    assert_has(lab.work("return", json!({})), &["0 / 3"]);
}

#[test]
fn an_earlier_fight_can_be_replayed_after_a_later_one() {
    let mut lab = after_an_edit();
    lab.console("game:push('duel:fight', { { 'duel:rat', 19 } })");
    lab.give(json!({ "type": "wait" }));
    assert_has(lab.work("replay", json!({})), &["turns out the same", "5 / 5"]);
    lab.work("seek", json!({ "to": 1 }));
    assert_has(lab.work("replay", json!({})), &["Command 2 turns out differently"]);
    assert_has(lab.work("return", json!({})), &["1 / 5"]);
}

#[test]
fn going_back_keeps_what_was_played_since_a_replay_or_a_restart() {
    for leave in [json!({ "type": "riftloom:lab", "do": "replay" }), json!({ "type": "riftloom:restart" })] {
        let mut lab = after_an_edit();
        let as_played = lab.game();
        lab.give(leave);
        lab.give(json!({ "type": "wait" }));
        let since = lab.game();
        assert_ne!(since, as_played);
        for expected in [&as_played, &since, &as_played] {
            lab.work("return", json!({}));
            assert_eq!(lab.game(), *expected);
        }
        lab.work("seek", json!({ "to": 1 }));
        lab.give(json!({ "type": "wait" }));
        lab.shell.close();
        assert_has(lab.workshop.run("replay run.ron").ok().stdout, &["gave the recorded results"]);
    }
}

#[test]
fn going_back_leads_round_every_timeline_that_was_left() {
    let mut lab = after_an_edit();
    lab.work("seek", json!({ "to": 1 }));
    lab.give(json!({ "type": "wait" }));
    lab.give(json!({ "type": "riftloom:restart" }));
    lab.give(json!({ "type": "wait" }));
    lab.work("reseed", json!({}));
    for place in ["1 / 1", "2 / 2", "1 / 3", "0 / 0", "1 / 1"] {
        assert_has(lab.work("return", json!({})), &[place]);
    }
}

#[test]
fn a_scene_that_follows_one_of_its_own_kind_is_another_fight() {
    let mut lab = Lab::open();
    lab.console("game:push('duel:fight', { { 'duel:rat', 19 } })");
    lab.give(json!({ "type": "wait" }));
    assert_has(lab.work("tab", json!({ "tab": "core:why" })), &["Rat #2"]);
    lab.console("game:pop() game:push('duel:fight', { { 'duel:slinger', 19 } })");
    assert_has(lab.work("tab", json!({ "tab": "core:why" })), &["The AI has not acted"]);
    lab.give(json!({ "type": "wait" }));
    assert_has(lab.work("replay", json!({})), &["From command 4 to 4"]);
    lab.work("seek", json!({ "to": 1 }));
    assert_has(lab.work("replay", json!({})), &["From command 2 to 3"]);
}

#[test]
fn the_state_tab_spells_paths_as_lua_and_says_what_it_leaves_out() {
    let mut lab = Lab::open();
    lab.console("data.cells = { ['12'] = table.create(700, 1) }");
    lab.work("tab", json!({ "tab": "state" }));
    lab.work("fold", json!({ "path": "data.cells" }));
    assert_has(lab.work("fold", json!({ "path": r#"data.cells["12"]"# })), &["[597] 1", "…and 103 more.", "▸ stores"]);
}

#[test]
fn going_back_from_a_new_seed_brings_back_the_old_dice() {
    let mut lab = Lab::open();
    let roll = "require('riftloom').on('core:turn_closing', function(battle)
        battle.game:emit({ type = 'duel:omen', roll = battle.game:dice('duel:omens'):roll(1, 1e9) }) end)";
    lab.workshop.write("duel/scripts/omen.lua", roll);
    lab.until("omen.lua");
    lab.give(json!({ "type": "wait" }));
    lab.work("reseed", json!({}));
    lab.work("return", json!({}));
    assert_has(lab.work("replay", json!({})), &["From command 1 to 1, this scene turns out the same"]);
    lab.assert_holds("game.setup.seed == 0");
}

#[test]
fn neither_a_new_run_nor_a_bare_replay_displaces_the_fight_as_played() {
    let (restart, replay) = (json!({ "type": "riftloom:restart" }), json!({ "type": "riftloom:lab", "do": "replay" }));
    for steps in [[&restart, &restart], [&restart, &replay], [&replay, &restart]] {
        let mut lab = after_an_edit();
        let as_played = lab.game();
        steps.into_iter().for_each(|step| lab.give(step.clone()));
        assert!(!lab.screen().contains("turns out"));
        assert_has(lab.work("return", json!({})), &["3 / 3"]);
        assert_eq!(lab.game(), as_played);
    }
}

#[test]
fn going_back_to_a_fight_that_uses_what_is_gone_is_refused_by_name() {
    let mut lab = Lab::open();
    lab.console("data.favourite = 'duel:slinger'");
    lab.workshop.edit("duel/data/beasts.ron", "\"slinger\"", "\"archer\"");
    lab.give(json!({ "type": "riftloom:restart" }));
    assert_has(lab.work("return", json!({})), &["`duel:slinger` is gone", "0 / 0"]);
}

#[test]
fn with_no_reload_a_moment_is_the_same_on_each_visit() {
    let mut lab = Lab::open();
    lab.console("data.fighters[2].hp = 1");
    let first_visit = lab.game();
    [0, 1].into_iter().for_each(|to| drop(lab.work("seek", json!({ "to": to }))));
    assert_eq!(lab.game(), first_visit);
    lab.give(json!({ "type": "wait" }));
    assert_has(lab.work("replay", json!({})), &["turns out the same"]);
}

#[test]
fn where_the_log_reads_the_same_a_replay_shows_the_innermost_field_that_differs() {
    let mut lab = Lab::open();
    let emit = "require('riftloom').on('core:turn_closing', function(battle)
        battle.game:emit({ type = 'duel:omen', piece = { cell = 4, bar = { max = 270 } } }) end)";
    lab.workshop.write("duel/scripts/omen.lua", emit);
    lab.until("omen.lua");
    lab.give(json!({ "type": "wait" }));
    lab.workshop.edit("duel/scripts/omen.lua", "270", "150");
    lab.until("omen.lua:2");
    assert_has(lab.work("replay", json!({})), &["duel:omen piece.bar.max = 270", "duel:omen piece.bar.max = 150"]);
}

#[test]
fn the_odds_are_always_those_of_the_last_edit_to_the_rules() {
    let mut lab = after_an_edit();
    assert_has(lab.until("200 of 200 fights"), &["Harder", "this scene"]);
    lab.work("odds", json!({}));
    assert_has(lab.until("200 of 200 fights"), &["Harder"]);

    lab.work("toggle", json!({}));
    lab.workshop.edit("duel/data/beasts.ron", "bite: 12", "bite: 1");
    lab.workshop.edit("duel/data/beasts.ron", "hp: 20, bite: 1", "hp: 19, bite: 1");
    lab.until("/19");
    assert!(!lab.work("toggle", json!({})).contains("Harder"));
    assert_has(lab.until("200 of 200 fights"), &["bite: 12 → 1", "Easier"]);

    let text = lab.workshop.read("duel/data/beasts.ron");
    lab.workshop.write("duel/data/beasts.ron", "(");
    lab.until("error:");
    lab.workshop.write("duel/data/beasts.ron", text + "\n");
    assert_has(lab.until("Reloaded"), &["bite: 12 → 1", "200 of 200 fights", "Easier"]);
}

#[test]
fn an_edit_that_makes_a_script_fail_is_shown_as_that_and_not_as_a_harder_fight() {
    let mut lab = Lab::open();
    (0..2).for_each(|_| lab.give(json!({ "type": "wait" })));
    let fault = "require('riftloom').on('core:turn_closing', function() error('slipped') end)";
    lab.workshop.write("duel/scripts/fault.lua", fault);
    let odds = lab.until("200 of 200 fights");
    assert_has(&odds, &["error or a stall: 200", "duel/scripts/fault.lua:1"]);
    assert!(!odds.contains("The bot wins"), "{odds}");

    assert_has(lab.work("replay", json!({})), &["Command 1 turns out", "Now slipped duel/scripts/fault.lua:1", "Skip"]);
    assert!(!lab.work("seek", json!({ "to": 0 })).contains("Skip"));
    assert_has(lab.work("seek", json!({ "to": 1 })), &["Skip"]);

    lab.workshop.write("duel/scripts/fault.lua", "return nil");
    lab.until("nothing to compare with");
    assert!(!lab.until("200 of 200 fights").contains("Easier"));
    assert_has(lab.work("return", json!({})), &["2 / 2"]);
}

#[test]
fn a_recording_keeps_the_runs_before_a_restart() {
    let mut lab = Lab::open();
    for _ in 0..2 {
        (0..2).for_each(|_| lab.give(bite()));
        lab.give(json!({ "type": "riftloom:restart" }));
    }
    lab.give(bite());
    lab.shell.close();
    assert_has(lab.workshop.run("replay run.ron").ok().stdout, &["5 commands gave the recorded results"]);
}

#[test]
fn the_console_shows_what_is_printed_and_every_result() {
    let mut lab = Lab::open();
    lab.work("tab", json!({ "tab": "console" }));
    assert_has(lab.type_line("game"), &["dice = function"]);
    assert_has(lab.type_line("print('h' .. 'i', 1 + 1)"), &["hi 2"]);
    assert_has(lab.type_line("nil, 1 + 1, {'a', [5] = {{1}}}"), &[r#"nil, 2, {"a", [5] = {{…}}}"#]);
}

#[test]
fn a_name_given_in_the_console_follows_the_timeline_a_reload_and_a_replay() {
    let mut lab = Lab::open();
    lab.work("tab", json!({ "tab": "console" }));
    assert_has(lab.type_line("hero = data.fighters[1]"), &["hp = 30"]);
    lab.type_line("local function maim(hp) hero.hp = hp end");
    assert_has(lab.type_line("maim(7)"), &["Hero 7/30", "1 / 1"]);
    lab.work("seek", json!({ "to": 0 }));
    assert_has(lab.type_line("maim(hero.hp - 9)"), &["Hero 21/30"]);

    lab.workshop.write("duel/scripts/idle.lua", "return nil");
    lab.work("tab", json!({ "tab": "edit" }));
    lab.until("duel/scripts/idle.lua");
    assert_has(lab.work("replay", json!({})), &["Hero 21/30", "1 / 1"]);
    lab.assert_holds("hero.hp == 21");

    lab.type_line("roll = 0");
    assert_has(lab.type_line("roll = game:dice('duel:test'):roll(1, 6)"), &["later lines cannot use roll"]);
    lab.type_line("broken = data.nothing.hp");
    lab.assert_holds("roll == nil and broken == nil");
}

#[test]
fn tab_completes_globals_given_names_fields_and_methods_and_changes_nothing() {
    let mut lab = Lab::open();
    lab.console("champion = data.fighters[1]");
    let mut completed = |text: &str| {
        let keys = text.chars().map(|key| if key == '\t' { "tab".into() } else { key.to_string() });
        ["ctrl+u".into()].into_iter().chain(keys).for_each(|key: String| lab.shell.type_key(&key));
        lab.screen()
    };
    assert_has(completed("tostr\t(cham\t.h\t"), &["> tostring(champion.hp│"]);
    assert_has(completed("da\t.fig\t[2].ce\t"), &["> data.fighters[2].cell│"]);
    assert_has(completed("game:i\t"), &["> game:is_│", "is_traced, is_watched"]);
    assert!(!completed("game:i\tw").contains("is_traced"));
    assert_has(completed("data.nothing.at.\t"), &["> data.nothing.at.│", "0 / 0"]);
}

#[test]
fn the_arrows_keep_what_was_being_typed() {
    let mut lab = Lab::open();
    lab.console("1");
    ["4", "0", "left", "down", "up", "up", "down"].into_iter().for_each(|key| lab.shell.type_key(key));
    assert_has(lab.type_line("1 * 2"), &["> 41 * 20 820"]);
}

#[test]
fn tools_and_the_console_change_the_fight_and_its_recording_still_replays() {
    let mut lab = Lab::open();
    assert_has(lab.tool(json!({ "type": "hp", "fighter": 1, "hp": 7 })), &["Hero 7/30"]);
    assert_has(lab.tool(json!({ "type": "phase", "fighter": 2, "phase": "shattered" })), &["Rat 3/3"]);
    assert_has(lab.work("tab", json!({ "tab": "core:fighters" })), &["Shattered (riftloom:text_selected)"]);

    lab.work("tab", json!({ "tab": "console" }));
    assert!(lab.shell.is_typing());
    assert_has(lab.type_line("data.fighters[1].hp = 30"), &["Hero 30/30"]);
    assert_has(lab.type_line("data.nothing.hp"), &["attempt to index nil"]);
    ["up", "up", "backspace", "backspace"].into_iter().for_each(|key| lab.shell.type_key(key));
    assert_has(lab.type_line("29"), &["Hero 29/30"]);
    lab.shell.type_key("escape");

    lab.work("tab", json!({ "tab": "state" }));
    assert!(!lab.work("fold", json!({ "path": "data" })).contains("spawned 3"));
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
        &["Warden #2", "– core:summon It has no uses left. ✓ core:attack → bite core/scripts/behaviours/attack.lua:"],
    );
}

#[test]
fn why_says_that_a_fighter_has_no_behaviours() {
    let mut lab = Lab::open();
    lab.console("require('duel.lib.battle')(game, data):spawn('duel:hero', 1, 'beasts')");
    lab.give(json!({ "type": "wait" }));
    assert_has(lab.work("tab", json!({ "tab": "core:why" })), &["Hero #3", "It had no behaviour to try."]);
}

#[test]
fn why_follows_a_behaviour_that_is_renamed_or_removed() {
    let mut lab = Lab::open();
    let script = "return require('core.lib.behaviours'):define({ propose = function() return { type = 'wait' } end })";
    lab.workshop.write("duel/scripts/doze.lua", script);
    lab.workshop.edit("duel/data/beasts.ron", "bite: 4", r#"bite: 4, mind: (behaviours: [(id: "doze")])"#);
    lab.until("doze.lua");
    lab.console("require('duel.lib.battle')(game, data):spawn('duel:hero', 1, 'beasts')");
    lab.give(json!({ "type": "wait" }));
    assert_has(lab.work("tab", json!({ "tab": "core:why" })), &["duel:doze"]);

    lab.workshop.edit("duel/scripts/doze.lua", "propose", "id = 'duel:nap', propose");
    lab.workshop.edit("duel/data/beasts.ron", "\"doze\"", "\"nap\"");
    lab.until("Its script has since been removed.");
    lab.workshop.edit("duel/mod.ron", "depends:", r#"renames: { "doze": "nap" }, depends:"#);
    assert_has(lab.until("duel:nap"), &["duel/scripts/doze.lua:1"]);
}

#[test]
fn why_forgets_a_turn_that_the_game_took_back() {
    let mut lab = Lab::of_game("emblem", Some("emblem:gorm"));
    lab.console("data.rewinds = 1");
    lab.give(json!({ "type": "end_turn" }));
    let once = lab.work("tab", json!({ "tab": "core:why" })).matches('✓').count();
    lab.give(json!({ "type": "rewind" }));
    assert_has(lab.screen(), &["The AI has not acted"]);
    lab.give(json!({ "type": "end_turn" }));
    assert!(once > 0 && lab.screen().matches('✓').count() == once, "{}", lab.screen());
}

#[test]
fn why_marks_a_fighter_that_has_fallen() {
    let mut lab = Lab::open();
    lab.tool(json!({ "type": "phase", "fighter": 2, "phase": "shattered" }));
    lab.give(json!({ "type": "wait" }));
    lab.give(json!({ "type": "wait" }));
    let why = lab.work("tab", json!({ "tab": "core:why" }));
    assert!(why.contains("#3") && !why.contains("Not on the map."), "{why}");

    lab.tool(json!({ "type": "health", "fighter": 3, "hp": 0 }));
    let why = lab.work("tab", json!({ "tab": "core:why" }));
    let (before, after) = why.rsplit_once("#3").unwrap();
    assert!(!before.contains("Not on the map.") && after.contains("Not on the map."), "{why}");
}

#[test]
fn the_bot_plays_the_fight_out() {
    let mut lab = Lab::open();
    lab.work("bot", json!({}));
    assert!(!lab.until("Play again").contains("Warden"));
}

const BATTLE: &str = "require('core.lib.battle').current(game)";
/// What the Fighters tab has of the first boss, of the first fighter that is on the map, and of the player's first.
const CAST: &str = "local list, battle = require('core.lib.list'), require('core.lib.battle').current(game)
    if not battle then return nil end
    local all = list.extend(table.clone(battle:bosses()), battle:fighters())
    local boss = list.find(all, function(who) return battle:mind(who).boss ~= nil end)
    if not boss then return { script = false } end
    local script, body = battle:mind(boss).boss.id, battle:fighter(boss.id) or battle:fighters()[1]
    local phases = list.map(require('core.lib.bosses'):get(script).phases, function(phase) return phase.id end)
    local own = list.find(battle:fighters(), function(who) return battle:is_player(who.side) end)
    return { script = script, boss = boss.id, phases = phases, body = body.id, hp = (battle:health(body)),
      own = own.id, own_max = select(2, battle:health(own)) }";

/// The bot's commands up to the AI's first deed, and the cast at that point. `None` if the scenario has no boss.
fn opening(rules: &Rules, setup: &Setup) -> Option<(Vec<Value>, Value)> {
    let (mut run, _) = Run::start(rules, &setup.first_state()).unwrap();
    run.set_guarded(true).unwrap();
    let (bot, mut commands) = (rules.catalogue.best_bot(&setup.campaign), Vec::new());
    let acted = |trace: &Value| crate::real_window::items(&trace["tried"]).any(|tried| tried["reason"].is_null());
    loop {
        assert!(commands.len() < 100, "the AI does nothing in {:?}", setup.scenario);
        commands.push(run.choose(&bot).unwrap());
        let progress = run.submit(commands.last().unwrap()).ok().expect("the bot's command is taken");
        let (cast, _) = run.evaluate(CAST).unwrap();
        if cast["script"] == false {
            return None;
        }
        if !cast.is_null() && progress.traces.iter().any(acted) {
            return Some((commands, cast));
        }
    }
}

fn use_every_tool(lab: &mut Lab, commands: &[Value], cast: &Value) {
    let (first, last) = (lab.game(), commands.len());
    lab.give(commands[0].clone());
    lab.give(json!({ "type": "riftloom:restart" }));
    assert_eq!(lab.game(), first);
    commands.iter().for_each(|command| lab.give(command.clone()));
    assert_has(lab.work("tab", json!({ "tab": "core:why" })), &["✓", ".lua:"]);

    let present = lab.game();
    lab.work("tab", json!({ "tab": "timeline" }));
    assert_has(lab.work("seek", json!({ "to": 0 })), &[&format!(" 0 / {last} ")]);
    assert_eq!(lab.game(), first);
    lab.work("seek", json!({ "to": last - 1 }));
    lab.give(commands[last - 1].clone());
    assert_eq!(lab.game(), present);
    assert_has(lab.work("replay", json!({})), &["turns out the same"]);
    assert_has(lab.work("tab", json!({ "tab": "state" })), &["▾ data", "turns"]);

    let hp = cast["hp"].as_u64().unwrap() - 1;
    lab.tool(json!({ "type": "hp", "fighter": cast["body"], "hp": hp }));
    lab.assert_holds(&format!("{BATTLE}:health({BATTLE}:fighter({})) == {hp}", cast["body"]));
    // A squad loses members on the way down, and must get them back.
    [1, cast["own_max"].as_u64().unwrap()].into_iter().for_each(|hp| {
        lab.tool(json!({ "type": "hp", "fighter": cast["own"], "hp": hp }));
        lab.assert_holds(&format!("{BATTLE}:health({BATTLE}:fighter({})) == {hp}", cast["own"]));
    });
    let phases = cast["phases"].as_array().unwrap();
    for phase in phases {
        lab.work("tab", json!({ "tab": "core:fighters" }));
        let screen = lab.tool(json!({ "type": "phase", "fighter": cast["boss"], "phase": phase }));
        assert!(!screen.contains("error:"), "{screen}");
        if screen.contains("No fight is under way") {
            // The phase opens with a story.
            lab.give(json!({ "type": "finish" }));
        }
        lab.assert_holds(&format!("{BATTLE}:bosses()[1].mind.phase == {phase}"));
    }
    lab.console("game:store('lab').edited = true");
    lab.assert_holds("game:store('lab').edited");

    let edited = lab.game();
    lab.work("bot", json!({}));
    let started = Instant::now();
    while lab.game() == edited {
        assert!(started.elapsed() < PATIENCE, "the bot does not move in {}", lab.screen());
        std::thread::sleep(Duration::from_millis(20));
        lab.shell.take_cues();
        lab.shell.poll();
    }
    lab.work("bot", json!({}));
    lab.work("tab", json!({ "tab": "cost" }));
    lab.work("odds", json!({}));
    assert_has(lab.until(".lua:"), &["By mod", "By function"]);
    let odds = lab.work("tab", json!({ "tab": "edit" }));
    assert_has(&odds, &["The bot wins", "Fighters lost", "Turns in each phase"]);
    assert!(!odds.contains("error:") && !odds.contains("a stall"), "{odds}");
}

/// For the mods whose ids start with the pack's.
fn every_boss_has_a_scenario_in_which_every_tool_works(pack: &str) {
    let mut loader = Loader::new(Selection::new(pack));
    let (rules, mut met) = (loader.rules().unwrap(), BTreeSet::new());
    for scenario in rules.catalogue.scenarios.iter().filter(|scenario| scenario.id.starts_with(pack)) {
        println!("{}", scenario.id);
        let choices = Choices { seed: 1, scenario: Some(scenario.id.clone()), ..Choices::default() };
        let setup = rules.catalogue.setup(rules.sources(), &choices).unwrap();
        let Some((commands, cast)) = opening(&rules, &setup) else { continue };
        met.insert(cast["script"].as_str().unwrap().to_owned());
        let mut lab = Lab::over(Workshop::new(), loader.again(), &rules, setup);
        use_every_tool(&mut lab, &commands, &cast);
        lab.shell.close();
        let replayed = Recording::read(&lab.workshop.path("run.ron")).unwrap().replay(&rules).unwrap();
        assert!(replayed.difference.is_none() && replayed.commands > commands.len());
    }
    let bosses = rules.catalogue.scripts["core:boss"].iter().filter(|id| id.starts_with(pack));
    assert_eq!(met, bosses.cloned().collect());
}

#[test]
fn the_lab_works_on_every_boss_of_emblem() {
    every_boss_has_a_scenario_in_which_every_tool_works("emblem");
}

#[test]
fn the_lab_works_on_every_boss_of_tinker() {
    every_boss_has_a_scenario_in_which_every_tool_works("tinker");
}

#[test]
fn the_lab_works_on_every_boss_of_funcy() {
    every_boss_has_a_scenario_in_which_every_tool_works("funcy");
}

#[test]
fn the_lab_works_on_every_boss_of_crossroads() {
    every_boss_has_a_scenario_in_which_every_tool_works("crossroads");
}

#[test]
fn the_manuals_console_example_hurts_a_boss_of_each_game() {
    let lines = include_str!("../../docs/designing-bosses.md").lines().filter_map(|line| line.strip_prefix("> "));
    for (pack, scenario) in [("emblem", "gorm"), ("tinker", "warlord"), ("funcy", "frost_knight")] {
        let mut lab = Lab::of_game(pack, Some(scenario));
        while !lab.console(&format!("{BATTLE} and {BATTLE}:bosses()[1] and 'is_' .. 'awake'")).contains("is_awake") {
            let command = lab.shell.run().unwrap().choose(&format!("{pack}:skilled")).unwrap();
            lab.give(command);
        }
        lines.clone().for_each(|line| drop(lab.console(line)));
        lab.console("battle:force_health(boss, 20)");
        lab.console("hurt(5)");
        lab.assert_holds("battle:health(boss) == 15");
    }
}
