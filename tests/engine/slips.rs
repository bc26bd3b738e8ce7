//! Ordinary slips in a mod that `new` wrote are laid at the modder's own line.

use crate::support::{Workshop, assert_has};

fn scaffold(game: &str, part: &str) -> Workshop {
    let workshop = Workshop::new();
    workshop.run(&format!("new mod frost --for {game}")).ok();
    workshop.run(&format!("new {part} yeti --in frost")).ok();
    workshop
}

/// What a simulation complains of after an edit, and the place of that edit.
fn slip(workshop: &Workshop, file: &str, from: &str, to: &str) -> (String, String) {
    let line = workshop.read(file).lines().position(|line| line.contains(from)).expect(from) + 1;
    workshop.edit(file, from, to);
    (workshop.run("sim frost --scenario frost:yeti --runs 3 --bot skilled").stderr, format!("{file}:{line}"))
}

#[test]
fn health_that_is_no_number_is_refused_where_it_is_given() {
    for game in ["emblem", "tinker", "funcy"] {
        let workshop = scaffold(game, "boss");
        let (complaint, place) =
            slip(&workshop, "frost/scripts/bosses/yeti.lua", "battle:health(me) + params.heals", "0 / 0");
        assert_has(complaint, &["must be a finite number", &format!("--> {place}")]);
    }
}

#[test]
fn gold_that_is_no_number_names_the_event_that_gave_it() {
    for game in ["emblem", "tinker"] {
        let (complaint, place) =
            slip(&scaffold(game, "event"), "frost/scripts/events/yeti.lua", "amount = memory.gold", "amount = 1 / 0");
        assert_has(complaint, &["must be a finite number, not inf", &place, "called from mod `frost`"]);
    }
}

#[test]
fn a_misspelt_id_is_laid_to_the_script_that_spells_it() {
    let summons = r#"battle:summon_near(me, "emblem:figter", 2) and 1"#;
    let (complaint, place) =
        slip(&scaffold("emblem", "boss"), "frost/scripts/bosses/yeti.lua", "battle:health(me) + params.heals", summons);
    assert_has(complaint, &["emblem:figter", &format!("--> {place}")]);
}

#[test]
fn new_refuses_a_name_that_windows_cannot_hold() {
    let workshop = scaffold("emblem", "event");
    assert_has(workshop.run("new boss con --in frost").stderr, &["CON is the name of a device"]);
    assert!(workshop.check("frost").is_empty());
}

#[test]
fn check_says_which_compat_folders_it_left_out_and_how_their_modules_are_named() {
    let workshop = Workshop::new();
    workshop.add_mod("snow", &[], &[]);
    workshop.write("frost/mod.ron", r#"(id: "frost", version: "1.0.0", optional: { "snow": "*" })"#);
    workshop.write("frost/compat/snow/lib/drift.lua", "return {}");
    workshop.write("frost/compat/snow/scripts/fall.lua", "require('frost.lib.drift')");
    assert_has(workshop.run("check frost").ok().stdout, &["not checked: frost/compat/snow/"]);
    let both = workshop.run("check snow --mod frost");
    assert_has(both.stderr, &["did you mean `frost.compat.snow.lib.drift`?"]);
    assert!(!both.stdout.contains("not checked"));
}

#[test]
fn a_broken_fragment_is_the_only_error() {
    let workshop = Workshop::new();
    workshop.add_mod("frost", &["emblem"], &[("schemas/emblem/weapon.fragment.json", r#"{ "properties": {}, }"#)]);
    assert_eq!(workshop.check("frost").len(), 1);
}
