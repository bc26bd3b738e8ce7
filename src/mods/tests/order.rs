use super::*;

/// Loads mods of version 1.0.0, given in pack order as an id and the rest of a manifest.
fn arrange(mods: &[(&str, &str)]) -> (ModSet, Vec<Diagnostic>) {
    let manifests: Vec<String> = mods.iter().map(|(id, rest)| manifest(id, "1.0.0", &format!("\n{rest}"))).collect();
    let files: Vec<[(&str, &str); 1]> = manifests.iter().map(|text| [("mod.ron", text.as_str())]).collect();
    ModSet::from_memory(&mods.iter().zip(&files).map(|((id, _), files)| (*id, &files[..])).collect::<Vec<_>>())
}

#[test]
fn dependencies_load_first_and_are_all_that_a_mod_sees() {
    let (set, diagnostics) = arrange(&[
        ("top", r#"depends: { "mid": "^1" }, optional: { "side": "*", "absent": "*" }"#),
        ("alone", ""),
        ("side", ""),
        ("mid", r#"depends: { "base": "*" }"#),
        ("base", ""),
    ]);
    assert_reported(&diagnostics, &[]);
    assert_eq!(ids(&set), ["side", "base", "mid", "top", "alone"]);
    let sees = ["top", "riftloom", "base", "side", "alone", "absent"].map(|id| set.get("top").unwrap().can_see(id));
    assert_eq!(sees, [true, true, true, true, false, false]);
}

#[test]
fn unmet_requirements_give_needed_and_found_and_the_rest_load() {
    let (set, diagnostics) = arrange(&[
        ("base", ""),
        ("missing", r#"depends: { "bsae": "^1" }"#),
        ("old", r#"depends: { "base": "^2" }"#),
        ("rival", r#"conflicts: { "base": "<2" }"#),
        ("child", r#"depends: { "old": "*" }"#),
        ("fine", r#"optional: { "old": "*" }, conflicts: { "base": ">=2" }"#),
    ]);
    assert_reported(
        &diagnostics,
        &[
            &["missing/mod.ron:2", "needs `bsae` ^1, but found no such mod", "did you mean `base`?"],
            &["old/mod.ron:2", "needs `base` ^2, but found 1.0.0", "base/mod.ron:1"],
            &["rival/mod.ron:2", "conflicts with `base` <2, and found 1.0.0"],
            &["child/mod.ron:2", "depends on `old`, which did not load"],
        ],
    );
    assert_eq!(ids(&set), ["base", "fine"]);
    assert_eq!(Vec::from_iter(&set.left_out), ["child", "missing", "old", "rival"]);
}

#[test]
fn a_cycle_is_listed() {
    let (set, diagnostics) = arrange(&[
        ("a", r#"depends: { "b": "*" }"#),
        ("b", r#"optional: { "c": "*" }"#),
        ("c", r#"depends: { "a": "*" }"#),
        ("selfish", r#"depends: { "selfish": "*" }"#),
        ("free", ""),
    ]);
    assert_reported(&diagnostics, &[&["a -> b -> c -> a", "a/mod.ron:2", "c/mod.ron:2"], &["selfish -> selfish"]]);
    assert_eq!(ids(&set), ["free"]);
}

#[test]
fn faults_in_a_manifest_are_named_at_their_line() {
    for (rest, expected) in [
        ("api: 2", &["api 2, newer than this engine's api 1"][..]),
        ("api: 2, shiny: true", &["api 2, newer"]),
        ("depend: {}", &["`depends`"]),
        ("version: \"2.0.0\"", &["twice", "(id: \"a\""]),
        ("depends: { \"b\": \"one\" }", &["depends.b"]),
        ("conflicts: { \"My Mod\": \"*\" }", &["not a valid id", "`my_mod`"]),
        ("depends: { \"b\": \"*\" }, optional: { \"b\": \"*\" }", &["both `depends` and `optional`"]),
    ] {
        let (set, diagnostics) = arrange(&[("a", rest)]);
        assert_reported(&diagnostics, &[&[expected, &["a/mod.ron:2"]].concat()]);
        assert!(set.mods.is_empty());
    }
}

#[test]
fn compat_folders_load_only_with_their_mod() {
    let manifest = manifest("frost", "1.0.0", r#"optional: { "rift": "*", "void": "*" }"#);
    let paths = [
        "data/z.ron",
        "data/a/b.ron",
        "database/x.ron",
        "compat/rift/data/a.ron",
        "compat/void/data/a.ron",
        "compat/rfit/data/a.ron",
    ];
    let files = [&[("mod.ron", manifest.as_str())], &paths.map(|path| (path, "()"))[..]].concat();
    let (set, diagnostics) = ModSet::from_memory(&[("rift", &[]), ("frost", &files)]);
    assert_reported(&diagnostics, &[&["warning", "`compat/rfit/` never loads", "did you mean `rift`?"]]);
    let frost = set.get("frost").unwrap();
    let loaded: Vec<&str> = frost.texts("data", ".ron").map(|file| file.path.as_str()).collect();
    assert_eq!(loaded, ["data/a/b.ron", "data/z.ron", "compat/rift/data/a.ron"]);
    assert!(frost.text("compat/void/data/a.ron").is_none());
    assert_eq!(within_compat(loaded[2]), "data/a.ron");
}
