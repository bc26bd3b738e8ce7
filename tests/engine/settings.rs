//! Mods' settings, languages and fonts.

use serde_json::json;

use crate::support::{Workshop, assert_diagnostic, assert_has};
use crate::terminal::{last_screen, number_of};

const SETTINGS: &str = r#"(kind: "riftloom:setting", define: {
    "stride": (name: "Stride", affects_rules: true, schema: (type: "integer", default: 2, minimum: 2, maximum: 6, multipleOf: 2)),
    "tone": (name: "Tone", schema: (type: "string", default: "calm", enum: ["calm", "loud"]), labels: { "loud": "Shouting" }),
    "hints": (name: "Hints", schema: (type: "boolean", default: true)),
})"#;

fn toy_with_settings() -> Workshop {
    let workshop = Workshop::toy(
        "scene.commands.add.apply = function(game, data) data.count = data.count + game:setting('toy:stride') end
         scene.commands.peek = { apply = function(game) game:setting('toy:tone') end }
         scene.view = function(game, data)
           return { type = 'button', text = game:setting('toy:tone') .. ' ' .. data.count, keys = { 'a' }, command = { type = 'add' } }
         end",
    );
    workshop.write("toy/data/settings.ron", SETTINGS);
    workshop
}

/// Presses buttons in the launcher, one after another; only the last may change anything on disk.
fn in_launcher(workshop: &Workshop, buttons: &[&str]) -> String {
    let mut input = String::new();
    for button in buttons {
        input += &(number_of(&last_screen(workshop, "", &input), button) + "\n");
    }
    last_screen(workshop, "", &input)
}

#[test]
fn a_run_keeps_the_settings_of_rules_that_it_began_with_and_follows_the_others() {
    let workshop = toy_with_settings();
    workshop.copy(&workshop.path("toy"), "home/mods/toy");
    assert_has(in_launcher(&workshop, &["toy", "Settings", "+"]), &["Stride", "Applies to new runs", "On (selected)"]);
    assert_has(last_screen(&workshop, "play toy --text", "a\n"), &["calm 4"]);
    assert_has(workshop.read("home/saves/toy/run.ron"), &["\"toy:stride\": 4"]);

    in_launcher(&workshop, &["toy", "Settings", "+"]);
    in_launcher(&workshop, &["toy", "Settings", "Shouting"]);
    assert_has(last_screen(&workshop, "play toy --text --load home/saves/toy/run.ron", "a\n"), &["loud 8"]);
    assert_has(last_screen(&workshop, "play toy --text", "a\n"), &["loud 6"]);
    assert_has(last_screen(&workshop, "play toy --text --seed 1", "a\n"), &["loud 2"]);
    in_launcher(&workshop, &["toy", "Settings", "Restore defaults"]);
    assert_has(last_screen(&workshop, "play toy --text", "a\n"), &["calm 2"]);
}

#[test]
fn the_command_line_sets_a_setting_of_rules_within_its_schema() {
    let workshop = toy_with_settings();
    let mut driver = workshop.drive("toy --setting stride=6");
    driver.give("add");
    assert_eq!(driver.eval("data.count"), 6);
    assert_diagnostic(&driver.failure("peek"), "toy/lib/rules.lua:3", &["`affects_rules: true`"]);
    assert_has(workshop.run("drive toy --setting stride=5").stderr, &["must be a multiple of 2 from 2 to 6, not 5"]);
}

#[test]
fn a_setting_whose_default_breaks_its_schema_is_an_error() {
    let workshop = toy_with_settings();
    workshop.edit("toy/data/settings.ron", "default: \"calm\"", "default: \"quiet\"");
    assert_diagnostic(&workshop.check("toy")[0], "toy/data/settings.ron:3", &["must be one of calm, loud"]);
}

#[test]
fn the_launcher_speaks_german_and_a_damaged_settings_file_does_not_stop_it() {
    let workshop = Workshop::new();
    workshop.write("home/settings/settings.ron", "(format: 1, lang");
    for arguments in ["", "play emblem --text"] {
        assert_has(last_screen(&workshop, arguments, ""), &["settings could not be read", "settings.ron", "line 1"]);
    }
    assert_has(in_launcher(&workshop, &["Carry on", "Settings", "Deutsch"]), &["Einstellungen", "Sprache"]);
    assert_has(last_screen(&workshop, "", ""), &["Spiele", "Beenden", "Scheideweg", "Führe eine kleine Gruppe"]);
}

#[test]
fn deleting_the_settings_file_brings_back_the_defaults_and_not_the_file_before_it() {
    let workshop = Workshop::new();
    workshop.write("home/settings/settings.ron.previous", r#"(format: 1, language: "de", settings: {})"#);
    assert_has(last_screen(&workshop, "", ""), &["Games"]);
}

#[test]
fn a_mod_translates_another_and_check_lists_what_stays_in_english() {
    let workshop = Workshop::duel();
    let french = r#"{ "duel:wait": "Attendre", "duel:duel.beast.warden.name": "Gardien" }"#;
    workshop.add_mod("duel_fr", &["duel"], &[("locale/fr.ron", french)]);
    workshop.write("home/settings/settings.ron", r#"(format: 1, language: "fr", settings: {})"#);
    assert_has(
        last_screen(&workshop, "play duel --mod duel_fr --text --seed 1", ""),
        &["Gardien 20/20", "Attendre", "Hero 30/30"],
    );
    let warnings = workshop.check("duel --mod duel_fr");
    assert_eq!((warnings.len(), &warnings[0]["severity"]), (1, &json!("warning")));
    assert_diagnostic(
        &warnings[0],
        "duel_fr/locale/fr.ron:1",
        &["`fr` lacks 8 of the texts of `duel`", "duel:cannot_bite"],
    );
}

#[test]
fn check_lists_characters_that_no_font_has_until_a_mod_brings_one() {
    let workshop = Workshop::new();
    workshop.add_mod("maths", &[], &[("locale/en.ron", "{\n\"plain\": \"é Я ★\",\n\"fancy\": \"𝔄\" }")]);
    assert_diagnostic(&workshop.check("maths")[0], "maths/locale/en.ron:3", &["no font has 1 of", "U+1D504"]);
    workshop.write("maths/fonts/maths.ttf", "not a font");
    assert_has(workshop.check("maths")[0]["message"].as_str().unwrap(), &["not a TrueType or OpenType font"]);
    let has_it = |bytes: &&[u8]| bytes.windows(4).take(400).any(|tag| tag == b"MATH");
    workshop.write("maths/fonts/maths.ttf", typst_assets::fonts().find(has_it).unwrap());
    assert_eq!(workshop.check("maths"), [json!(null); 0]);
}

#[test]
fn settings_open_from_the_menu_and_apply_to_the_run_in_hand() {
    let workshop = toy_with_settings();
    let mut input = String::from("escape\n");
    for button in ["Settings", "Shouting", "Instant", "Back", "Carry on"] {
        input += &(number_of(&last_screen(&workshop, "play toy --text --seed 1", &input), button) + "\n");
        // The next pass must meet the same screens.
        let _ = std::fs::remove_dir_all(workshop.path("home/settings"));
    }
    assert_has(last_screen(&workshop, "play toy --text --seed 1", &input), &["loud 0"]);
    let stored = workshop.read("home/settings/settings.ron");
    assert_has(stored, &["format: 1", "\"riftloom:animation_speed\": \"instant\""]);
}
