//! What a modder is told about faulty data files.

use super::*;

#[test]
fn each_fault_is_put_in_the_modders_terms() {
    for (fields, message) in [
        (r#"might: "ten""#, "`might` must be an integer, found \"ten\" | note: in the weapon `frost:a`"),
        ("might: -100", "`might` must be at least -99, found -100"),
        ("might: 1e30", "this integer is past 2^53"),
        ("might: NaN", "`NaN` is not a finite number"),
        ("mihgt: 1", "unknown field `mihgt` | note: in the weapon `frost:a` | help: did you mean `might`?"),
        ("", "missing field `might`"),
        ("might: 1, might: 2", "the field `might` is written twice"),
        ("might: 1, range: (mx: 2)", "unknown field `mx` | note: in the weapon `frost:a` | help: did you mean `max`?"),
        (
            "might: 1, rank: Gold",
            "unknown variant `Gold` | note: in the weapon `frost:a` | help: expected one of `Iron`, `Silver`",
        ),
        (
            "might: 1, effect: Stnu",
            "unknown variant `Stnu` | note: in the weapon `frost:a` | help: did you mean `Stun`?",
        ),
        (
            "might: 1, effect: Posion(dmg: 1)",
            "unknown variant `Posion` | note: in the weapon `frost:a` | help: did you mean `Poison`?",
        ),
        ("might: 1, effect: Poison", "the variant `Poison` needs a value"),
        ("might: 1, effect: Poison(dmg: true)", "`effect.Poison.dmg` must be an integer, found true"),
        ("might: 1, effect: Poison(dgm: 1)", "unknown field `dgm`"),
        ("might: 1, arts: [(cost: 1)]", "missing field `id` in `arts[0]`"),
        (r#"might: 1, type: "sword""#, "unknown family `frost:sword` | help: did you mean `base:sword`?"),
        (
            r#"might: 1, type: "bsae:sword""#,
            "`frost` names `bsae:sword`, but `bsae` is not one of its dependencies | help: did you mean `base:sword`?",
        ),
        (r#"might: 1, bonus: { "base:axes": 1 }"#, "unknown family `base:axes` | help: did you mean `base:axe`?"),
        (r#"extends: "base:stel""#, "unknown weapon `base:stel` | help: did you mean `base:steel`?"),
        ("extends: 5", "`extends` must be an id in quotes, found 5"),
    ] {
        frost(&format!("define: {{ \"a\": (name: \"A\", {fields}) }}"))
            .reports(&[&format!("frost/data/w.ron:1 {message}")]);
    }
}

#[test]
fn every_problem_of_a_load_comes_at_once() {
    let files: Files = &[
        ("data/a.ron", "(kind: \"base:weapon\", define: { \"lost\": (name: “Lost”) })"),
        ("data/b.ron", "(kind: \"base:waepon\", define: { \"stray\": () })"),
        (
            "data/c.ron",
            &weapons("define: { \"x\": (name: 1,\nmight: 100,\ntype: \"nope\") },\nremove: [\"base:pkie\"]"),
        ),
        ("data/d.ron", ""),
        ("data/e.ron", "(kind: \"base:weapon\", defin: {})"),
        ("data/f.ron", "(define: [])"),
        ("data/g.ron", &weapons(r#"define: { "y": (extends: "lost"), "z": (extends: "y") }, patch: { "stray": {} }"#)),
    ];
    load(&[("base", BASE), ("frost", files)]).reports(&[
        "frost/data/a.ron:1 found a curly quote",
        "frost/data/b.ron:1 unknown kind `base:waepon` | note: `base` has no schemas/waepon.schema.json | help: did you mean `base:weapon`?",
        "frost/data/c.ron:1 `name` must be a string, found 1",
        "frost/data/c.ron:2 `might` must be at most 99, found 100",
        "frost/data/c.ron:3 unknown family `frost:nope`",
        "frost/data/c.ron:4 unknown weapon `base:pkie` | help: did you mean `base:pike`?",
        "frost/data/d.ron:1 this file is empty",
        "frost/data/e.ron:1 unknown field `defin` | help: did you mean `define`?",
        "frost/data/f.ron:1 missing field `kind` in a data file",
        "frost/data/f.ron:1 `define` must be a struct or map, found a list of 0 items",
    ]);
}

#[test]
fn a_parents_fault_is_reported_once_at_the_parent() {
    frost("define: { \"b\": (extends: \"a\"), \"c\": (extends: \"b\"),\n\"a\": (might: 100) }").reports(&[
        "frost/data/w.ron:2 missing field `name` | note: in the weapon `frost:a`",
        "frost/data/w.ron:2 `might` must be at most 99",
    ]);
}

#[test]
fn a_mod_names_only_the_mods_that_it_can_see() {
    let ice = weapons(r#"define: { "ice": (extends: "base:iron") }"#);
    let uses = weapons(
        "define: { \"x\": (extends: \"a:ice\"),\n\"y\": (extends: \"base:iron\", icon: \"a:ice\") },\npatch: { \"a:ice\": {} },\nremove: [\"a:ice\"]",
    );
    let loaded = load(&[
        ("base", BASE),
        ("a", &[("data/w.ron", &ice)]),
        ("b", &[("mod.ron", &on_base("b")), ("data/w.ron", &uses)]),
    ]);
    let expected = [1, 2, 3, 4]
        .map(|line| format!("b/data/w.ron:{line} `b` names `a:ice`, but `a` is not one of its dependencies"));
    loaded.reports(&expected.each_ref().map(String::as_str));
    assert!(loaded.content.kind("base:weapon").unwrap().records.contains_key("a:ice"));
}

#[test]
fn compat_folders_load_only_with_their_mod() {
    let manifest = ("mod.ron", r#"(id: "frost", version: "0.1.0", optional: { "base": "*" })"#);
    let patch = weapons(r#"patch: { "base:iron": { "might": Add(1) } }"#);
    let compat: Files = &[manifest, ("compat/base/data/w.ron", &patch)];
    assert_eq!(load(&[("base", BASE), ("frost", compat)]).value("base:iron")["might"], 6);
    load(&[("frost", compat)]).reports(&[]);
    load(&[("frost", &[manifest, ("data/w.ron", &patch)])]).reports(&[
        "frost/data/w.ron:1 `frost` names `base:weapon`, but the optional mod `base` is not loaded | help: move this under `compat/base/`",
    ]);
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let clean = weapons("define: {\n\t\"a\": (name: \"Two\nlines\",\n\tmight: 100) }");
    let [clean, messy] = [clean.clone(), format!("\u{feff}{}", clean.replace('\n', "\r\n"))]
        .map(|text| load(&[("base", BASE), ("frost", &[("data/é 剣.ron", &text)])]));
    clean.reports(&["frost/data/é 剣.ron:4 `might` must be at most 99"]);
    assert_eq!((clean.problems, clean.content.texts()), (messy.problems, messy.content.texts()));
}
