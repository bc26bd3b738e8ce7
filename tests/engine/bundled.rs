//! The mods that ship, as embedded in the binary.

use serde_json::json;

use crate::support::{Workshop, assert_has};

#[test]
fn every_bundled_pack_checks_clean() {
    assert_eq!(Workshop::new().check(""), [json!(null); 0]);
}

#[test]
fn the_english_for_translators_is_what_the_packs_and_manifests_say() {
    let english: serde_json::Value = ron::from_str(include_str!("../../data/riftloom/locale/en/bundled.ron")).unwrap();
    let listed = Workshop::new().run("list --format json").ok().json();
    for (key, text) in english.as_object().unwrap() {
        let [sort, id, field] = key.split('.').collect::<Vec<_>>()[..] else { panic!("{key}") };
        let listing = listed[format!("{sort}s")].as_array().unwrap().iter().find(|listing| listing["id"] == id);
        assert_eq!(listing.unwrap()[field], *text, "{key}");
    }
}

#[track_caller]
fn assert_lua_tests_pass(workshop: &Workshop, target: &str) {
    assert!(workshop.run(&format!("test {target} --format json")).ok().json()["passed"].as_u64().unwrap() > 0);
}

#[test]
fn core_passes_its_own_tests() {
    assert_lua_tests_pass(&Workshop::new(), "core");
}

#[test]
fn emblem_passes_its_own_tests() {
    assert_lua_tests_pass(&Workshop::new(), "emblem");
}

#[test]
fn tinker_passes_its_own_tests() {
    assert_lua_tests_pass(&Workshop::new(), "tinker");
}

#[test]
fn funcy_passes_its_own_tests() {
    assert_lua_tests_pass(&Workshop::new(), "funcy");
}

#[test]
fn crossroads_passes_its_own_tests() {
    assert_lua_tests_pass(&Workshop::new(), "crossroads");
}

#[test]
fn cores_behaviours_and_bosses_work_on_a_second_ruleset() {
    assert_lua_tests_pass(&Workshop::duel(), "duel");
}

#[test]
fn the_guardian_fight_verifies_and_gives_one_hash_on_any_number_of_jobs() {
    let sim = |flags: &str| {
        let arguments = format!("sim emblem --scenario emblem_rift:temporal_guardian --runs 2 --format json {flags}");
        Workshop::new().run(&arguments).ok().json()
    };
    let (verified, plain) = (sim("--verify --jobs 2"), sim("--jobs 1"));
    assert_eq!((&verified["stalls"], &verified["hash"]), (&json!(0), &plain["hash"]));
}

#[test]
fn a_strangers_mod_can_extend_patch_and_remove_emblems_weapons() {
    let workshop = Workshop::new();
    let weapons = r#"(
        kind: "emblem:weapon",
        define: { "ice_lance": (extends: "emblem:steel_lance", name: "Ice Lance", might: 10) },
        patch: { "emblem:iron_sword": { "might": Add(1), "traits": Append(["cold"]), "range.max": Set(2) } },
        patch_where: [(where: { "type": "emblem:sword" }, patch: { "might": Mul(1.1) })],
        remove: ["emblem:hammer"],
    )"#;
    workshop.add_mod("frost", &["emblem"], &[("data/weapons.ron", weapons)]);
    let all = workshop.run("show emblem emblem:weapon --mod frost --format json").ok().json();
    let (sword, lance) = (&all["emblem:iron_sword"], &all["frost:ice_lance"]);
    assert_eq!((&sword["might"], &sword["traits"], &sword["range"]["max"]), (&json!(7), &json!(["cold"]), &json!(2)));
    assert_eq!((&lance["name"], &lance["might"], &lance["hit"]), (&json!("Ice Lance"), &json!(10), &json!(75)));
    assert!(all.get("emblem:hammer").is_none());
    assert_has(workshop.run("check emblem --mod frost").ok().stdout, &["0 errors"]);
}

#[test]
fn a_faulty_difficulty_is_refused_with_each_of_its_faults() {
    let workshop = Workshop::new();
    let patch = r#"(kind: "emblem:difficulty", patch: { "emblem:normal": {
        "acts_included": Append(["emblem:act9"]), "enemy_skill_chance": Set(101), "xp_percent": Unset, "gold_percent": Set("x"),
    } })"#;
    workshop.add_mod("faulty", &["emblem"], &[("data/difficulty.ron", patch)]);
    let output = workshop.run("check faulty");
    assert_eq!(output.status, 1);
    assert_has(output.stderr, &["`emblem:act9`", "at most 100", "missing field `xp_percent`", "must be an integer"]);
}

#[test]
fn a_generator_that_makes_no_playable_floor_is_named_with_what_it_lacks() {
    let workshop = Workshop::new();
    let script =
        "\nrequire('funcy.lib.map.generators'):change('funcy:catacombs', function(it) it.carve = function() end end)";
    workshop.add_mod("bare", &["funcy"], &[("scripts/a.lua", script)]);
    let failures = workshop.check("bare");
    crate::support::assert_diagnostic(&failures[0], "bare/scripts/a.lua:2", &["had 0 cells of floor, and needs 100"]);
}
