//! Defining, inheriting and removing.

use serde_json::json;

use super::*;

#[test]
fn a_record_is_its_patched_parent_then_its_fields_then_defaults_then_its_patches() {
    let loaded = frost(
        r#"define: { "ice": (extends: "base:steel", traits: ["c"], range: (max: 3), effect: Poison(dmg: 1)) },
           patch: { "ice": { "effect.Poison.turns": Add(1) }, "base:iron": { "might": Add(1) } }"#,
    );
    assert_eq!(
        loaded.value("frost:ice"),
        json!({"name": "Steel", "might": 6, "type": "base:sword", "traits": ["c"], "range": {"min": 1, "max": 3},
               "effect": {"Poison": {"dmg": 1, "turns": 4}}})
    );
}

#[test]
fn another_variant_replaces_and_the_same_one_merges() {
    let loaded = frost(
        r#"define: { "a": (extends: "base:iron", effect: Poison(dmg: 1, turns: 9)),
                     "b": (extends: "a", effect: Poison(dmg: 2)), "c": (extends: "a", effect: Bane("base:axe")) }"#,
    );
    assert_eq!(loaded.value("frost:b")["effect"], json!({"Poison": {"dmg": 2, "turns": 9}}));
    assert_eq!(loaded.value("frost:c")["effect"], json!({"Bane": "base:axe"}));
}

#[test]
fn struct_names_options_and_whole_floats_are_accepted() {
    let loaded = frost(
        r#"define: { "a": Weapon(name: "Épée 剣", might: 5.0, weight: None, rank: Some(Iron), range: Range(max: 2),
                                 effect: Stun, arts: [Art(id: "x", params: (mode: Wide(by: 1), id: "raw"))]),
                     "b": Weapon(extends: "a", name: None) }"#,
    );
    let expected = json!({"name": "Épée 剣", "might": 5, "rank": "Iron", "range": {"min": 1, "max": 2}, "effect": "Stun",
        "arts": [{"id": "frost:x", "cost": 2, "params": {"mode": {"Wide": {"by": 1}}, "id": "raw"}}]});
    assert_eq!(loaded.value("frost:a"), expected);
    assert_eq!(loaded.value("frost:b"), expected);
    assert_eq!(thing(r#"{"type": "object"}"#, "Thing(a: 1)").value("m:it"), json!({"a": 1}));
}

#[test]
fn an_abstract_record_is_only_a_parent() {
    let loaded = frost(
        r#"define: { "cold": (abstract: true, might: 1), "ice": (extends: "cold", name: "Ice") },
           patch: { "cold": { "might": Add(1) } }"#,
    );
    assert_eq!(loaded.value("frost:ice"), json!({"name": "Ice", "might": 2}));
    assert!(!loaded.content.kind("base:weapon").unwrap().records.contains_key("frost:cold"));
    frost(r#"define: { "cold": (abstract: true, wieght: 1) }"#).reports(&["frost/data/w.ron:1 unknown field `wieght`"]);
    thing(r#"{"properties": {"next": {"x-ref": "thing"}}}"#, r#"(next: "p"), "p": (abstract: true)"#)
        .reports(&["m/data/t.ron:1 `m:p` is abstract"]);
}

#[test]
fn a_mod_defines_only_its_own_ids_and_each_once() {
    frost(r#"define: { "base:club": (name: "C", might: 1) }"#)
        .reports(&["frost/data/w.ron:1 `frost` cannot define `base:club`, an id of `base`"]);
    frost("define: { \"a\": (extends: \"base:iron\"),\n\"frost:a\": () }")
        .reports(&["frost/data/w.ron:2 `frost:a` is defined twice | frost/data/w.ron:1: first defined here"]);
    frost(r#"define: { "a b": (extends: "base:iron") }"#).reports(&["frost/data/w.ron:1 `a b` cannot be a name"]);
    frost(r#"define: { "a": (extends: "base:iron", id: "a") }"#)
        .reports(&["frost/data/w.ron:1 a record cannot have a field `id`"]);
}

#[test]
fn a_cycle_of_extends_is_listed_once() {
    frost(r#"define: { "x": (extends: "a"), "a": (extends: "b"), "b": (extends: "c"), "c": (extends: "a") }"#)
        .reports(&["frost/data/w.ron:1 `extends` forms a cycle: frost:a -> frost:b -> frost:c -> frost:a"]);
    frost(r#"define: { "a": (extends: "a") }"#)
        .reports(&["frost/data/w.ron:1 `extends` forms a cycle: frost:a -> frost:a"]);
}

#[test]
fn a_chain_of_extends_stops_at_64() {
    let chain = |length: usize| {
        let links: String = (1..=length).map(|n| format!("\"w{n}\": (extends: \"w{}\"),\n", n - 1)).collect();
        frost(&format!("define: {{ {links} \"w0\": (name: \"W\", might: 7) }}"))
    };
    assert_eq!(chain(64).value("frost:w64")["might"], 7);
    chain(5000).reports(&["frost/data/w.ron:65 this chain of `extends` is longer than the limit of 64"]);
}

#[test]
fn runaway_growth_through_extends_is_refused() {
    let children: String = (0..2000).map(|n| format!("\"w{n}\": (extends: \"big\"), ")).collect();
    frost(&format!("define: {{ \"big\": (name: \"{}\", might: 1),\n{children} }}", "x".repeat(1 << 20)))
        .reports(&["frost/data/w.ron:2 the content grows past its size limit here"]);
}

#[test]
fn a_removed_record_is_gone_and_whoever_needs_it_is_told_who_removed_it() {
    let loaded = frost(r#"remove: ["base:pike", "base:steel", "base:iron"]"#);
    loaded.reports(&[]);
    assert!(loaded.content.kind("base:weapon").unwrap().records.is_empty());
    frost(r#"remove: ["base:iron"]"#).reports(&[
        "base/data/weapons.ron:3 `base` needs `base:iron`, but `frost` removed it | frost/data/w.ron:1: removed here",
    ]);
    load(&[("base", BASE), ("frost", &[("data/f.ron", r#"(kind: "base:family", remove: ["base:lance"])"#)])])
        .reports(&["base/data/weapons.ron:4 `base` needs `base:lance`, but `frost` removed it"]);
}

#[test]
fn a_mod_may_remove_what_its_dependency_patches_but_not_patch_what_is_removed() {
    let patch: Files = &[("data/w.ron", &weapons(r#"patch: { "base:pike": { "might": Add(1) } }"#))];
    let remove: Files = &[("data/w.ron", &weapons(r#"remove: ["base:pike"]"#))];
    load(&[("base", BASE), ("a", patch), ("b", remove), ("c", remove)]).reports(&[]);
    load(&[("base", BASE), ("a", remove), ("b", patch)])
        .reports(&["b/data/w.ron:1 `b` needs `base:pike`, but `a` removed it"]);
}

#[test]
fn why_lists_the_steps_behind_each_leaf() {
    let loaded = frost(
        "patch: { \"base:iron\": { \"might\": Add(1) },\n\"base:steel\": { \"might\": Mul(2), \"traits[a]\": Set(\"z\") } }",
    );
    let lines = loaded.record("base:steel").why().into_iter().map(|leaf| {
        let steps: Vec<String> = leaf.steps.iter().map(|step| format!("{} {}", step.kind, step.span)).collect();
        format!("{} = {}: {}", leaf.path, leaf.value, steps.join(", ")).replace("/data", "")
    });
    let inherited = "inherited from base:iron base/weapons.ron:3";
    assert_eq!(
        lines.collect::<Vec<_>>(),
        [
            format!(
                "might = 12: defined base/weapons.ron:2, patched with Add frost/w.ron:1, {inherited}, patched with Mul frost/w.ron:2"
            ),
            "name = \"Steel\": defined base/weapons.ron:3".into(),
            format!("range.max = 1: defined base/weapons.ron:2, {inherited}"),
            format!("range.min = 1: default base/schemas/weapon.schema.json:13, {inherited}"),
            format!("traits = [\"z\",\"b\"]: defined base/weapons.ron:2, {inherited}, patched with Set frost/w.ron:2"),
            format!("type = \"base:sword\": defined base/weapons.ron:2, {inherited}"),
        ]
    );
}

#[test]
fn text_fields_get_locale_keys() {
    let loaded = frost(r#"define: { "ice": (extends: "base:pike") }"#);
    let value = loaded.record("frost:ice").for_scripts();
    assert_eq!(value["name"], "frost:base.weapon.ice.name");
    assert_eq!(value["arts"][0]["cry"], "frost:base.weapon.ice.arts[base:thrust].cry");
    assert_eq!(loaded.content.texts()["frost:base.weapon.ice.arts[base:thrust].cry"], "Ha");
    assert_eq!(loaded.content.texts()["base:base.weapon.steel.name"], "Steel");
    assert_eq!(loaded.content.texts().len(), 6);
}

#[test]
fn scripts_and_sprites_are_handed_out_to_be_checked() {
    let loaded = frost(
        r#"remove: ["base:pike"],
           define: { "a": (name: "A", might: 1, icon: "icons/a", arts: [(id: "base:jab", params: { "n": 1 })]) }"#,
    );
    loaded.reports(&[]);
    let [script, sprite] = loaded.content.outside_refs().collect::<Vec<_>>()[..] else { panic!("expected two") };
    assert_eq!((&script.target, &*script.id), (&OutsideTarget::Script("base:art".into()), "base:jab"));
    let (siblings, span) = script.siblings.as_ref().unwrap();
    assert_eq!((siblings, span.line()), (&json!({"id": "base:jab", "cost": 2, "params": {"n": 1}}), 2));
    assert_eq!(
        (&sprite.target, &*sprite.id, sprite.span.text()),
        (&OutsideTarget::Sprite, "frost:icons/a", "\"icons/a\"")
    );
}
