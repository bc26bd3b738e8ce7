//! `patch` and `patch_where`.

use serde_json::json;

use super::*;

fn patch_pike(patches: &str) -> Loaded {
    frost(&format!("patch: {{ \"base:pike\": {{ {patches} }} }}"))
}

#[track_caller]
fn pike(patches: &str) -> Value {
    patch_pike(patches).value("base:pike")
}

/// Loads `base` and mods that each depend on it alone.
fn rivals(first: &str, second: &str) -> Loaded {
    let [first, second] =
        [first, second].map(|patches| weapons(&format!("patch: {{ \"base:iron\": {{ {patches} }} }}")));
    load(&[
        ("base", BASE),
        ("a", &[("mod.ron", &on_base("a")), ("data/w.ron", &first)]),
        ("b", &[("mod.ron", &on_base("b")), ("data/w.ron", &second)]),
    ])
}

#[test]
fn set_and_unset_reach_any_depth() {
    assert_eq!(pike(r#""range.max": Set(2)"#)["range"], json!({"min": 1, "max": 2}));
    assert_eq!(pike(r#""range": Set(max: 4)"#)["range"], json!({"min": 1, "max": 4}));
    assert_eq!(pike(r#""range": Set(Range(min: 2))"#)["range"], json!({"min": 2}));
    assert_eq!(pike(r#""effect": Set(Poison(dmg: 2))"#)["effect"], json!({"Poison": {"dmg": 2, "turns": 3}}));
    assert_eq!(pike(r#""weight": Unset"#).get("weight"), None);
    assert_eq!(pike(r#""weight": Set(None), "rank": Unset"#).get("weight"), None);
    assert_eq!(pike(r#""arts[0]": Unset, "arts[0].cost": Unset"#)["arts"], json!([{"id": "base:sweep"}]));
    assert_eq!(pike(r#""arts[base:sweep].params.reach": Set(2)"#)["arts"][1]["params"], json!({"reach": 2}));
}

#[test]
fn mul_rounds_an_integer_field_half_away_from_zero() {
    for (factor, might) in [("1.1", 50), ("0.7", 32), ("-0.7", -32), ("0.5", 23), ("0.01", 0), ("2", 90)] {
        assert_eq!(pike(&format!("\"might\": Mul({factor})"))["might"], json!(might), "Mul({factor})");
    }
    assert_eq!(pike(r#""weight": Mul(1.1)"#)["weight"], json!(5.5));
    assert_eq!(pike(r#""weight": Add(-4.9)"#)["weight"], json!(0.1));
    assert_eq!(pike(r#""might": Add(-50)"#)["might"], json!(-5));
    patch_pike(r#""might": Add(0.5)"#).reports(&["frost/data/w.ron:1 `might` must be an integer, found 45.5"]);
    patch_pike(r#""weight": Mul(1e300)"#).reports(&["frost/data/w.ron:1 this integer is past 2^53"]);
    patch_pike(r#""weight": Add(9007199254740988)"#).reports(&["frost/data/w.ron:1 this integer is past 2^53"]);
}

#[test]
fn list_operators_take_values_and_ids() {
    let traits = |patch: &str| {
        frost(&format!("patch: {{ \"base:iron\": {{ \"traits\": {patch} }} }}")).value("base:iron")["traits"].clone()
    };
    assert_eq!(traits(r#"Append(["c"])"#), json!(["a", "b", "c"]));
    assert_eq!(traits(r#"Remove(["a"])"#), json!(["b"]));
    assert_eq!(traits(r#"InsertBefore("b", ["x", "y"])"#), json!(["a", "x", "y", "b"]));
    assert_eq!(traits(r#"InsertAfter("b", ["x"])"#), json!(["a", "b", "x"]));
    assert_eq!(pike(r#""traits": Append(["new"])"#)["traits"], json!(["new"]));
    assert_eq!(
        pike(r#""arts": InsertAfter("base:thrust", [(id: "chill")])"#)["arts"][1],
        json!({"id": "frost:chill", "cost": 2})
    );
    assert_eq!(pike(r#""arts": Remove(["base:thrust", (id: "base:sweep")])"#)["arts"], json!([]));
    assert_eq!(pike(r#""bonus": Remove(["base:axe"])"#)["bonus"], json!({}));
}

#[test]
fn bare_ids_in_patches_belong_to_the_mod_that_wrote_them() {
    let families = r#"(kind: "base:family", define: { "axe": (), "ice": () })"#;
    let first = weapons(
        r#"patch: { "base:pike": { "type": Set("ice"), "slays": Append(["axe"]), "bonus.axe": Set(5), "arts": Append([(id: "sweep")]) } }"#,
    );
    let second = weapons(
        r#"patch: { "base:pike": { "slays": InsertBefore("axe", ["ice"]), "bonus[axe]": Add(1), "arts[sweep].cost": Set(9) } },
           patch_where: [(where: { "type": "ice" }, patch: { "slays": Remove(["axe"]) })]"#,
    );
    let files: Files = &[("data/f.ron", families), ("data/w1.ron", &first), ("data/w2.ron", &second)];
    let pike = load(&[("base", BASE), ("frost", files)]).value("base:pike");
    assert_eq!(pike["type"], "frost:ice");
    assert_eq!(pike["slays"], json!(["base:axe", "frost:ice"]));
    assert_eq!(pike["bonus"], json!({"base:axe": 1, "frost:axe": 6}));
    assert_eq!([&pike["arts"][1]["cost"], &pike["arts"][2]["cost"]], [2, 9]);
}

#[test]
fn patches_apply_in_load_order() {
    assert_eq!(rivals(r#""might": Add(1)"#, r#""might": Mul(2)"#).value("base:iron")["might"], 12);
    assert_eq!(rivals(r#""might": Mul(2)"#, r#""might": Add(1)"#).value("base:iron")["might"], 11);
}

#[test]
fn unrelated_mods_that_set_one_field_differently_are_warned() {
    let loaded = rivals(r#""might": Set(1)"#, r#""might": Set(2)"#);
    loaded.reports(&["b/data/w.ron:1 warning: `a` and `b` set `might` of `base:iron` to different values"]);
    assert_eq!(loaded.content.kind("base:weapon").unwrap().records["base:iron"].value["might"], 2);
    rivals(r#""range.max": Set(2)"#, r#""range": Set((max: 3))"#)
        .reports(&["b/data/w.ron:1 warning: `a` and `b` set `range.max`"]);
    rivals(r#""might": Set(2)"#, r#""might": Set(2)"#).reports(&[]);
    rivals(r#""range.min": Set(2)"#, r#""range.max": Set(3)"#).reports(&[]);
    let set = |might: u8| weapons(&format!("patch: {{ \"base:iron\": {{ \"might\": Set({might}) }} }}"));
    load(&[("base", BASE), ("a", &[("data/w.ron", &set(1))]), ("b", &[("data/w.ron", &set(2))])]).reports(&[]);
}

#[test]
fn a_field_that_another_mod_unset_is_laid_to_both() {
    let loaded = rivals(r#""type": Unset"#, r#""type": Add(2)"#);
    let has_both =
        |problem: &String| problem.contains("has no `type` to patch") && problem.contains("`a` unsets it here");
    assert!(loaded.problems.iter().any(has_both), "{:?}", loaded.problems);
}

#[test]
fn a_clash_with_a_rule_says_what_would_settle_it_and_two_rules_clash_once() {
    let rule = |might: u8| weapons(&format!(r#"patch_where: [(where: {{}}, patch: {{ "might": Set({might}) }})]"#));
    let beside_a_rule = |text: &str| {
        load(&[
            ("base", BASE),
            ("a", &[("data/w.ron", &rule(1))]),
            ("b", &[("mod.ron", &on_base("b")), ("data/w.ron", text)]),
        ])
    };
    beside_a_rule(&rule(2)).reports(&["b/data/w.ron:1 warning: `a` and `b` set `might` of the same records"]);
    let advice = beside_a_rule(&weapons(r#"patch: { "base:iron": { "might": Set(9) } }"#)).problems.remove(0);
    assert!(advice.contains("list `b` under `optional` in `a`; if not, `b` needs a `patch_where` too"), "{advice}");
}

#[test]
fn patch_where_comes_last_and_once_for_each_record_of_any_mod() {
    let rule =
        weapons(r#"patch_where: [(where: { "type": "base:sword" }, patch: { "might": Mul(2), "weight": Add(1) })]"#);
    let later = weapons(r#"define: { "ice": (extends: "base:steel") }, patch: { "ice": { "might": Add(1) } }"#);
    let loaded = load(&[
        ("base", BASE),
        ("a", &[("data/w.ron", &rule)]),
        ("b", &[("mod.ron", &on_base("b")), ("data/w.ron", &later)]),
    ]);
    let might = |id| loaded.value(id)["might"].clone();
    assert_eq!(["base:iron", "base:steel", "b:ice", "base:pike"].map(might), [10, 10, 12, 45]);
}

#[test]
fn where_matches_paths_list_items_and_absence() {
    let matched = |conditions: &str| {
        let loaded = frost(&format!("patch_where: [(where: {{ {conditions} }}, patch: {{ \"might\": Set(0) }})]"));
        ["base:iron", "base:steel", "base:pike"].map(|id| loaded.value(id)["might"] == 0)
    };
    assert_eq!(matched(""), [true, true, true]);
    assert_eq!(matched(r#""range.min": 1, "name": "Steel""#), [false, true, false]);
    assert_eq!(matched(r#""range": (max: 1)"#), [true, true, false]);
    assert_eq!(matched(r#""slays": "base:axe""#), [false, false, true]);
    assert_eq!(matched(r#""traits": ["a"]"#), [false, false, false]);
    assert_eq!(matched(r#""weight": None"#), [true, true, false]);
}

#[test]
fn each_rule_sees_what_the_rules_before_it_did() {
    let loaded = frost(
        r#"patch_where: [(where: { "type": "base:axe" }, patch: { "might": Add(10) }),
                         (where: { "type": "base:lance" }, patch: { "type": Set("base:axe") }),
                         (where: { "type": "base:axe" }, patch: { "might": Add(1) })]"#,
    );
    assert_eq!(loaded.value("base:pike")["might"], 46);
}

#[test]
fn a_misspelt_rule_is_an_error_even_though_it_matches_nothing() {
    frost(
        r#"patch_where: [(where: { "tpye": "base:axe" }, patch: {}),
           (where: { "type": "base:swrod" }, patch: {}),
           (where: { "rank": Sliver }, patch: {}),
           (where: { "might": "5" }, patch: {}),
           (where: { "might": 0 }, patch: { "wieght": Add(1) }),
           (patch: { "might": Set("x") })]"#,
    )
    .reports(&[
        "frost/data/w.ron:1 unknown field `tpye` | help: did you mean `type`?",
        "frost/data/w.ron:2 unknown family `base:swrod` | help: did you mean `base:sword`?",
        "frost/data/w.ron:3 unknown variant `Sliver` | help: did you mean `Silver`?",
        "frost/data/w.ron:4 `might` can never be \"5\"",
        "frost/data/w.ron:5 unknown field `wieght` | help: did you mean `weight`?",
        "frost/data/w.ron:6 missing field `where` in an item of `patch_where`",
    ]);
}

#[test]
fn a_faulty_patch_takes_the_blame() {
    for (patch, message) in [
        (r#""mihgt": Add(1)"#, "unknown field `mihgt` | help: did you mean `might`?"),
        (r#""might": Ad(1)"#, "unknown operator `Ad` | help: did you mean `Add`?"),
        (r#""might": 7"#, "expected a patch operator, found 7 | help: to replace the value, write `Set(7)`"),
        (r#""might": Mul(1,1)"#, "`1,1` has a decimal comma | help: write `1.1`"),
        (r#""slays": Append("x")"#, "`Append` has the wrong arguments | help: write it like `Append([\"item\"])`"),
        (r#""might": Add(60)"#, "`might` must be at most 99, found 105 | note: in the weapon `base:pike`"),
        (r#""might": Unset"#, "missing field `might`"),
        (r#""name": Add(1)"#, "`Add` needs a number, but `name` is \"Pike\""),
        (r#""might": Append([1])"#, "`Append` needs a list, but `might` is 45"),
        (r#""might.x": Set(1)"#, "`might` is 45, which has no `x`"),
        (r#""range.max": Add(1)"#, "`base:pike` has no `range` to patch"),
        (r#""traits[0]": Set("x")"#, "`base:pike` has no `traits` to patch"),
        (r#""arts[2].cost": Add(1)"#, "`arts` of `base:pike` has no item `2`"),
        (
            r#""arts[sweep].cost": Add(1)"#,
            "`arts` of `base:pike` has no item `sweep` | note: it is a list of 2 items | help: did you mean `base:sweep`?",
        ),
        (
            r#""slays": InsertAfter("base:ax", [])"#,
            "`slays` of `base:pike` has no item \"base:ax\" | help: did you mean `base:axe`?",
        ),
        (r#""slays": Remove(["base:lance"])"#, "warning: `slays` of `base:pike` has no item \"base:lance\""),
        (
            r#""traits": Append(["1", "2", "3", "4", "5", "6"])"#,
            "`traits` must have at most 5 items, found a list of 6 items",
        ),
        (r#""range..max": Unset"#, "`range..max` is not a path"),
        (r#""extends": Set("base:iron")"#, "`extends` is not a field"),
    ] {
        patch_pike(patch).reports(&[&format!("frost/data/w.ron:1 {message}")]);
    }
}
