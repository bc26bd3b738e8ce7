use super::*;

fn frost() -> Home {
    let home = Home::new();
    home.write("my mod é/mod.ron", manifest("frost", "1.0.0", ""));
    home.write("my mod é/data/épée 剣.ron", "(\n)\n");
    home
}

#[test]
fn leftovers_and_line_endings_leave_the_lock_alone() {
    let home = frost();
    let clean = home.load("./my mod é", &[]).0.lock();
    home.write("my mod é/data/épée 剣.ron", "\u{feff}(\r\n)");
    for leftover in [
        "data/.a.ron.swp",
        "data/._a.ron",
        "data/a.ron~",
        "data/#a.ron#",
        "__MACOSX/data/a.ron",
        "data/notes.txt",
        "run.ron",
    ] {
        home.write(&format!("my mod é/{leftover}"), b"\xff");
    }
    let (set, diagnostics) = home.load("./my mod é/mod.ron", &[]);
    assert_reported(&diagnostics, &[]);
    assert_eq!(set.lock(), clean);
    assert_eq!(Vec::from_iter(set.get("frost").unwrap().paths()), ["data/épée 剣.ron", "mod.ron"]);
    home.write("my mod é/data/épée 剣.ron", "()");
    assert_ne!(home.load("./my mod é", &[]).0.lock(), clean);
}

#[test]
fn the_cache_keeps_unchanged_files_and_never_misses_an_edit() {
    let (home, mut cache) = (frost(), FileCache::default());
    home.write("my mod é/lib/a.lua", "return 1");
    let mut load = || home.load_with(&home.selection("./my mod é", &[]), &mut cache).unwrap().0.mods.pop().unwrap();
    let before = load();

    let path = home.path("my mod é/lib/a.lua");
    let stamp = path.metadata().unwrap().modified().unwrap();
    home.write("my mod é/lib/a.lua", "return 2");
    std::fs::File::options().write(true).open(&path).unwrap().set_modified(stamp).unwrap();
    let after = load();
    assert_eq!(after.text("lib/a.lua").unwrap().text, "return 2\n");
    assert!(Arc::ptr_eq(before.text("data/épée 剣.ron").unwrap(), after.text("data/épée 剣.ron").unwrap()));
    assert_eq!(Arc::strong_count(before.text("lib/a.lua").unwrap()), 1, "the cache still holds the old text");
}

#[test]
fn a_file_that_cannot_be_decoded_hides_no_other() {
    let home = frost();
    home.write("my mod é/data/a.ron", b"\xff\xfe(\0)\0");
    home.write("my mod é/lib/b.lua", b"\n-- \xe9");
    let (set, diagnostics) = home.load("./my mod é", &[]);
    assert_reported(&diagnostics, &[&["frost/data/a.ron:1", "UTF-16"], &["frost/lib/b.lua:2", "Latin-1"]]);
    assert!(set.get("frost").unwrap().text("data/épée 剣.ron").is_some());
}

#[test]
fn names_mean_the_same_on_every_system() {
    for (paths, expected) in [
        (&["sprites/Boss.png", "sprites/boss.png"][..], "differ only in case"),
        (&["data/Act/a.ron", "data/act/b.ron"], "`data/Act` and `data/act`"),
        (&["data/what?.ron"], "Windows cannot hold the name `what?.ron`"),
        (&["lib/aux.lua"], "AUX is the name of a device"),
        (&["data/etc./a.ron"], "ends with a dot"),
        (&["sprites/boss.PNG"], "`sprites/boss.png`"),
        (&["sounds/bell.ogg"], "export the sound as a `.wav` file"),
        (&["sprites/boss.jpg"], "export the picture as a `.png` file"),
        (&["compat/rift/a.ron"], "move it into a folder"),
        (&["Data/a.ron"], "did you mean `data`?"),
        (&["compat/rift/script/a.lua"], "did you mean `scripts`?"),
    ] {
        let paths: Vec<String> = paths.iter().map(ToString::to_string).collect();
        assert_reported(&names::check("frost", &paths), &[&["frost/", expected]]);
    }
}

#[test]
fn a_misnamed_manifest_or_folder_is_pointed_out() {
    let home = frost();
    home.write("my mod é/script/a.lua", "");
    assert_reported(&home.load("./my mod é", &[]).1, &[&["warning", "frost/script", "did you mean `scripts`?"]]);
    home.write("other/Mod.ron", manifest("other", "1.0.0", ""));
    assert_reported(&home.load("./other", &[]).1, &[&["no `mod.ron`", "found `Mod.ron`"]]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_only_inside_the_mod() {
    let home = frost();
    home.write("secret.ron", "()");
    for (name, target) in
        [("in.ron", "épée 剣.ron"), ("loop", ".."), ("nowhere.ron", "gone"), ("out.ron", "../../secret.ron")]
    {
        std::os::unix::fs::symlink(target, home.path("my mod é/data").join(name)).unwrap();
    }
    let (set, diagnostics) = home.load("./my mod é", &[]);
    assert_reported(
        &diagnostics,
        &[
            &["data/loop", "its own folder"],
            &["data/nowhere.ron", "leads nowhere"],
            &["frost/data/out.ron", "outside the mod"],
        ],
    );
    assert_eq!(Vec::from_iter(set.get("frost").unwrap().paths()), ["data/in.ron", "data/épée 剣.ron", "mod.ron"]);
}
