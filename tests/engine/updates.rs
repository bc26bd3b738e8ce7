//! Saves and profiles that outlive the mods that they were made with.

use std::fs;

use serde_json::json;

use crate::support::{Workshop, assert_diagnostic, assert_has};
use crate::terminal::{BUTTONS, last_screen, number_of};

const RESUME: &str = "play toy --text --load home/saves/toy/run.ron";

/// Installs a version of the toy beside any others.
fn install(workshop: &Workshop, version: &str, rules: &str) {
    workshop.set_toy_rules(&format!("{BUTTONS}\n{rules}"));
    workshop
        .write("toy/mod.ron", format!(r#"(id: "toy", version: "{version}", name: "Toy", depends: {{ "core": "*" }})"#));
    workshop.copy(&workshop.path("toy"), &format!("home/mods/toy-{version}"));
    // Otherwise `toy` would name the folder.
    fs::remove_file(workshop.path("toy/mod.ron")).unwrap();
}

fn answer(workshop: &Workshop, arguments: &str, button: &str, then: &str) -> String {
    let number = number_of(&last_screen(workshop, arguments, ""), button);
    last_screen(workshop, arguments, &format!("{number}\n{then}"))
}

#[test]
fn a_run_stays_on_its_mods_until_the_player_accepts_the_update_and_migrates_once() {
    let workshop = Workshop::toy("");
    install(&workshop, "1.0.0", "");
    assert_has(last_screen(&workshop, "play toy --text", "a\n"), &["count 1"]);
    let update = "scene.commands.add.apply = function(_, data) data.count = data.count + 100 end
        rl.migrations:define({ id = 'toy:tens', run = function(state) state.scenes[1].data.count = state.scenes[1].data.count * 10 end })";
    install(&workshop, "2.0.0", update);

    assert_has(last_screen(&workshop, RESUME, ""), &["Updated: Toy, from 1.0.0 to 2.0.0", "loses nothing"]);
    assert_has(answer(&workshop, RESUME, "Keep the old mods", "a\n"), &["count 2"]);
    assert_has(answer(&workshop, RESUME, "Update the run", "a\n"), &["count 120"]);
    assert_has(last_screen(&workshop, RESUME, ""), &["count 120"]);
    install(&workshop, "2.1.0", update);
    assert_has(answer(&workshop, RESUME, "Update the run", ""), &["count 120"]);

    let originals = fs::read_dir(workshop.path("home/saves/toy")).unwrap().map(|entry| entry.unwrap().file_name());
    let originals: Vec<String> = originals.map(|name| format!("home/saves/toy/{}", name.display())).collect();
    let first = originals.iter().find(|path| path.contains("before") && workshop.read(path).contains("1.0.0")).unwrap();
    assert_has(answer(&workshop, &format!("play toy --text --load {first}"), "Keep the old mods", ""), &["count 2"]);
}

#[test]
fn a_new_run_needs_no_migration_and_a_failing_one_changes_nothing() {
    let workshop = Workshop::toy("");
    let failing =
        |id: &str| format!("rl.migrations:define({{ id = 'toy:{id}', run = function() error('botched') end }})");
    install(&workshop, "1.0.0", &failing("first"));
    last_screen(&workshop, "play toy --text", "a\n");
    assert_has(last_screen(&workshop, RESUME, ""), &["count 1"]);

    install(&workshop, "2.0.0", &failing("second"));
    let (before, screen) = (workshop.read("home/saves/toy/run.ron"), last_screen(&workshop, RESUME, ""));
    assert_has(&screen, &["botched", "toy/lib/rules.lua", "Keep the old mods"]);
    assert!(!screen.contains("Update the run"));
    assert_eq!(workshop.read("home/saves/toy/run.ron"), before);
}

/// A saved duel, in which the mod `addon` has put a bat and a store of its own.
fn duel_with_a_bat(setup: &str) -> Workshop {
    let workshop = Workshop::duel();
    let migration =
        "require('riftloom').migrations:define({ run = function(state) state.stores.addon.visits = 0 end })";
    let bat = r#"(kind: "duel:beast", define: { "bat": (name: "Cave Bat", hp: 1) })"#;
    workshop.add_mod("addon", &["duel"], &[("data/a.ron", bat), ("scripts/reset.lua", migration)]);
    let mut driver = workshop.drive("duel --mod addon");
    driver.eval("game:store('addon').visits = 3 game:store('addon').favourite = 'addon:bat'");
    driver.eval(setup);
    driver.ask(json!({ "op": "save", "path": "home/saves/duel/run.ron" }));
    workshop
}

const RESUME_DUEL: &str = "play duel --text --load home/saves/duel/run.ron";

#[test]
fn the_player_is_told_what_a_removed_mod_takes_with_it_and_the_save_opens_whole_once_it_is_back() {
    let workshop = duel_with_a_bat("require('duel.lib.battle')(game, data):spawn('addon:bat', 1, 'beasts')");
    let question = last_screen(&workshop, RESUME_DUEL, "");
    assert_has(&question, &["Removed: addon 0.1.0", "would take away: Cave Bat", "no longer all here"]);
    assert!(!question.contains("Keep the old mods"));
    assert_has(last_screen(&workshop, &format!("{RESUME_DUEL} --mod addon"), ""), &["Cave Bat 1/1"]);

    let updated = answer(&workshop, RESUME_DUEL, "Update the run", "");
    assert!(updated.contains("Warden 20/20") && !updated.contains("Bat"), "{updated}");
    let mut back = workshop.drive("duel --mod addon --load home/saves/duel/run.ron");
    assert_eq!(back.eval("game:store('addon').visits"), 3, "its store is kept, and its migration does not run again");
}

#[test]
fn a_scenario_that_is_removed_does_not_take_the_boss_of_its_name_with_it() {
    let workshop = Workshop::new();
    workshop.run("new mod mine").ok();
    workshop.run("new boss giant --in mine").ok();
    workshop.drive("mine --scenario giant").ask(json!({ "op": "save", "path": "save.ron" }));
    fs::remove_file(workshop.path("mine/scripts/scenarios/giant.lua")).unwrap();
    let boss =
        workshop.drive("mine --load save.ron").eval("require('core.lib.battle').current(game):bosses()[1].definition");
    assert_eq!(boss, "mine:giant");
}

#[test]
fn a_run_that_cannot_do_without_a_mod_is_not_offered_an_update() {
    let workshop = duel_with_a_bat("for _, who in ipairs(data.fighters) do who.beast = 'addon:bat' end");
    let question = last_screen(&workshop, RESUME_DUEL, "");
    assert_has(&question, &["cannot go on without: Cave Bat"]);
    assert!(!question.contains("Update the run"));
}

#[test]
fn an_update_whose_screen_cannot_be_drawn_is_not_offered() {
    let workshop = Workshop::toy("");
    install(&workshop, "1.0.0", "");
    workshop.drive("toy").ask(json!({ "op": "save", "path": "home/saves/toy/run.ron" }));
    install(&workshop, "2.0.0", "scene.view = function(_, data) return { type = 'text', text = data.title.name } end");
    let question = last_screen(&workshop, RESUME, "");
    assert_has(&question, &["attempt to index nil"]);
    assert!(!question.contains("Update the run") && !question.contains("loses nothing"), "{question}");
}

#[test]
fn declared_renames_apply_along_their_chain() {
    let workshop = duel_with_a_bat("require('duel.lib.battle')(game, data):spawn('addon:bat', 1, 'beasts')");
    workshop.edit("addon/data/a.ron", "\"bat\"", "\"vampire\"");
    workshop.edit("addon/mod.ron", "depends:", "\nrenames: { \"bat\": \"big_bat\" }, depends:");
    assert_diagnostic(
        &workshop.check("duel --mod addon")[0],
        "addon/mod.ron:2",
        &["`addon:big_bat`, which is no record"],
    );
    workshop.edit("addon/mod.ron", "renames: {", "renames: { \"big_bat\": \"vampire\",");
    let mut driver = workshop.drive("duel --mod addon --load home/saves/duel/run.ron");
    assert_eq!(
        driver.eval("{ data.fighters[3].beast, game:store('addon').favourite }"),
        json!(["addon:vampire", "addon:vampire"])
    );
}

#[test]
fn a_profile_is_migrated_once_survives_damage_and_is_refused_from_a_newer_format() {
    const PROFILE: &str = "home/profiles/toy.toy/profile.ron";
    let menu = "rl.campaigns:change('toy:toy', function(campaign) campaign.menu = 'toy:menu' end)
        rl.scenes:define({ id = 'toy:menu',
          commands = { earn = { apply = function(game) game:profile().gold = (game:profile().gold or 0) + 1 end } },
          view = function(game) return { type = 'button', text = 'gold ' .. (game:profile().gold or 0), keys = { 'e' }, command = { type = 'earn' } } end })";
    let workshop = Workshop::toy(menu);
    let gold = |input: &str| last_screen(&workshop, "play toy --text", input);
    assert_has(gold("e\ne\n"), &["gold 2"]);
    workshop.set_toy_rules(&format!(
        "{menu} rl.migrations:define({{ profile = function(profile) profile.gold = profile.gold * 10 end }})"
    ));
    assert_has(gold("e\ne\n"), &["gold 22"]);
    assert_has(gold(""), &["gold 22"]);
    let files = || fs::read_dir(workshop.path("home/profiles/toy.toy")).unwrap().map(|entry| entry.unwrap().path());
    assert!(
        files().any(|path| path.to_str().unwrap().contains("before")
            && fs::read_to_string(path).unwrap().contains("\"gold\": 2,"))
    );

    workshop.write(PROFILE, "(format: 1, settl");
    assert_has(gold("e\n"), &["gold 22", "the copy from before its last change"]);
    fs::remove_file(workshop.path(&format!("{PROFILE}.previous"))).unwrap();
    workshop.write(PROFILE, "(for");
    assert_has(gold(""), &["gold 0", "a new one has begun"]);
    assert!(!gold("").contains("damaged"));
    for damaged in ["(format: 1, settl", "(for"] {
        assert!(files().any(|path| fs::read_to_string(path).unwrap() == damaged));
    }
    workshop.edit(PROFILE, "format: 1", "format: 2");
    assert_has(workshop.run("play toy --text").stderr, &["profile", "format 2"]);
}
