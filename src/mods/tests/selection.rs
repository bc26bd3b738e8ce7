use super::*;

fn install(home: &Home, id: &str, version: &str, rest: &str) {
    home.write(&format!("mods/{id}@{version}/mod.ron"), manifest(id, version, rest));
}

fn version(set: &ModSet, id: &str) -> String {
    set.get(id).unwrap().version.to_string()
}

#[test]
fn a_pack_wins_a_tie_and_the_binary_equals_the_checkout() {
    let home = Home::new();
    let (embedded, diagnostics) = home.load("emblem", &[]);
    assert_reported(&diagnostics, &[]);
    assert_eq!(ids(&embedded)[..4], ["riftloom", "core", "emblem", "emblem_rift"]);
    assert!(embedded.watched().is_empty());

    let checkout = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
    let places = Places { root: Some(checkout.clone()), ..home.places() };
    let on_disk =
        loader::load_from(&places, &Selection::new("emblem"), &mut FileCache::default(), &mut Vec::new()).unwrap();
    assert_eq!(on_disk.lock(), embedded.lock());
    for path in ["mods/core", "data/riftloom", "data/packs/emblem.ron"] {
        assert!(on_disk.watched().contains(&checkout.join(path)), "{path} is not watched");
    }
}

#[test]
fn order_is_by_dependency_then_pack_then_id() {
    let home = Home::new();
    install(&home, "zed", "1.0.0", r#"depends: { "lib_b": "*", "lib_a": "*" }, campaign: "main""#);
    for id in ["ant", "lib_a", "lib_b", "unused"] {
        install(&home, id, "1.0.0", "");
    }
    home.write("x/mod.ron", manifest("top_b", "1.0.0", r#"campaign: "other""#));
    home.write("y/mod.ron", manifest("top_a", "1.0.0", ""));
    home.write("z/mod.ron", manifest("ant", "1.5.0", ""));
    home.write("w.ron", r#"(id: "winter", mods: { "zed": "*", "ant": "^1" })"#);
    let (set, diagnostics) = home.load("./w.ron", &["x", "y", "z", "x"]);
    assert_reported(&diagnostics, &[]);
    assert_eq!(ids(&set), ["riftloom", "lib_a", "lib_b", "zed", "ant", "top_a", "top_b"]);
    assert_eq!((&*set.name, set.campaign.as_deref(), &*version(&set, "ant")), ("winter", Some("zed:main"), "1.5.0"));
}

#[test]
fn the_newest_version_that_suits_everyone_is_picked() {
    let home = Home::new();
    for number in ["1.2.0", "1.10.0", "2.0.0"] {
        install(&home, "zlib", number, "");
    }
    install(&home, "game", "1.0.0", r#"depends: { "zlib": "*", "addon": "*" }"#);
    install(&home, "addon", "1.0.0", r#"depends: { "zlib": "^1" }"#);
    for (target, expected) in [("zlib", "2.0.0"), ("zlib@1.2.0", "1.2.0"), ("game", "1.10.0")] {
        let (set, diagnostics) = home.load(target, &[]);
        assert_reported(&diagnostics, &[]);
        assert_eq!(version(&set, "zlib"), expected);
    }
}

#[test]
fn naming_nothing_is_wrong_usage() {
    let home = Home::new();
    install(&home, "frost", "1.0.0", "");
    for (target, extra, expected) in [
        ("emblme", &[][..], "did you mean `emblem`?"),
        ("frost@2.0.0", &[], "found 1.0.0"),
        ("frost", &["absent"], "`--mod` names no folder"),
        ("", &[], "there is no pack"),
    ] {
        let error = home.load_with(&home.selection(target, extra), &mut FileCache::default()).err().unwrap();
        assert_reported(&[error], &[&[expected]]);
    }
}

#[test]
fn nothing_shadows_a_bundled_mod_silently() {
    let home = Home::new();
    install(&home, "core", "9.0.0", "");
    home.write("packs/mine.ron", r#"(id: "emblem", mods: { "core": "*" })"#);
    let (set, diagnostics) = home.load("emblem", &[]);
    assert_reported(&diagnostics, &[&["warning", "mine.ron` is ignored"], &["warning", "a bundled mod has that id"]]);
    assert_ne!(version(&set, "core"), "9.0.0");
    assert_eq!(version(&home.load("core@9.0.0", &[]).0, "core"), "9.0.0");

    home.write("fake/mod.ron", manifest("riftloom", "9.0.0", ""));
    let (set, diagnostics) = home.load("./fake", &[]);
    assert_reported(&diagnostics, &[&["reserved for the engine"]]);
    assert_ne!(version(&set, "riftloom"), "9.0.0");
}

#[test]
fn a_broken_replacement_is_blamed_watched_and_not_replaced_by_the_original() {
    let home = Home::new();
    home.write("work/mod.ron", "(\n  id: \"emblem_rift\",\n  version: ");
    let (set, diagnostics) = home.load("emblem_rift", &["work"]);
    assert_reported(&diagnostics, &[&["emblem_rift/mod.ron:"]]);
    assert!(set.get("emblem_rift").is_none() && set.watched().contains(&home.path("work")));
}

#[test]
fn two_extra_mods_cannot_share_an_id() {
    let home = Home::new();
    home.write("a/mod.ron", manifest("frost", "1.0.0", ""));
    home.write("b/mod.ron", manifest("frost", "1.0.0", ""));
    assert_reported(&home.load("riftloom", &["a", "b"]).1, &[&["two mods", "`frost`"]]);
}

#[test]
fn broken_mods_and_packs_stay_listed_with_the_reason() {
    let home = Home::new();
    install(&home, "frost", "1.0.0", r#"name: "Frost", depends: { "core": "^9" }"#);
    install(&home, "good", "1.0.0", "");
    home.write("mods/torn.zip", "PK");
    home.write("packs/winter.ron", "(id: \"winter\", mods: {\n\"godo\": \"*\",\n\"good\": \"^2\" })");

    let (bundled, installed): (Vec<_>, Vec<_>) =
        listing::mods_in(&home.places()).into_iter().partition(|it| it.bundled);
    assert!(
        bundled.iter().all(|listed| listed.problems.is_empty()) && bundled.iter().any(|listed| listed.id == "core")
    );
    assert_eq!(installed.iter().map(|listed| &listed.name).collect::<Vec<_>>(), ["Frost", "good", "torn"]);
    assert_reported(&installed[0].problems, &[&["needs `core` ^9"]]);
    assert_eq!((&*installed[1].target, installed[1].problems.len()), ("good@1.0.0", 0));
    assert_reported(&installed[2].problems, &[&["not a sound zip"]]);

    let winter = listing::packs_in(&home.places()).pop().unwrap();
    assert_reported(
        &winter.problems,
        &[&["winter.ron:2", "did you mean `good`?"], &["winter.ron:3", "^2, but found 1.0.0"]],
    );
}
