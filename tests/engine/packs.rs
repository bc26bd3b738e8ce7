//! `pack`, `install`, `uninstall` and `list`.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::{Workshop, assert_has, checkout};
use crate::terminal::{last_screen, number_of};

/// The toy, whose one button adds `step` to the count.
pub fn toy(step: u32) -> Workshop {
    Workshop::toy(&format!(
        "scene.commands.add.apply = function(_, data) data.count = data.count + {step} end
        scene.view = function(_, data) return {{ type = 'column', padding = 40,
          {{ type = 'text', text = 'count ' .. data.count }},
          {{ type = 'button', id = 'add', text = 'Add', keys = {{ 'a' }}, command = {{ type = 'add' }} }} }} end"
    ))
}

/// The pack `id` of the toy with that step, as a zip.
pub fn exported(id: &str, step: u32) -> Vec<u8> {
    let author = toy(step);
    author.write("pack.ron", format!(r#"(id: "{id}", name: "The {id} pack", mods: {{ "toy": "*" }})"#));
    author.run("pack pack.ron --mod toy --out out.zip").ok();
    fs::read(author.path("out.zip")).unwrap()
}

/// A name that ends with `@` is a link.
pub fn zip(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let (mut writer, options) =
        (zip::ZipWriter::new(Cursor::new(Vec::new())), zip::write::SimpleFileOptions::default());
    for (name, bytes) in files {
        if let Some(link) = name.as_ref().strip_suffix('@') {
            writer.add_symlink(link, "../outside", options).unwrap();
        } else {
            writer.start_file(name.as_ref(), options).unwrap();
            writer.write_all(bytes.as_ref()).unwrap();
        }
    }
    writer.finish().unwrap().into_inner()
}

fn unzip(bytes: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let count = archive.len();
    let entry = |index| {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (String::from_utf8(file.name_raw().into()).unwrap(), bytes)
    };
    (0..count).map(entry).collect()
}

/// Every file and folder under a folder, with its bytes.
fn tree(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| tree(&path).into_iter().chain([(path.clone(), fs::read(path).unwrap_or_default())])).collect()
}

fn install(player: &Workshop, bytes: &[u8]) -> Value {
    player.write("sent.zip", bytes);
    player.run("install sent.zip --format json").ok().json()
}

fn step_of(player: &Workshop, target: &str) -> Value {
    let mut driver = player.drive(target);
    driver.give("add");
    driver.eval("data.count")
}

fn installed(player: &Workshop, kind: &str) -> Vec<String> {
    let listed = player.run("list --format json").ok().json();
    let entries = listed[kind].as_array().unwrap().iter().filter(|entry| entry["bundled"] == false);
    entries.map(|entry| entry["id"].as_str().unwrap().into()).collect()
}

#[test]
fn an_export_is_the_same_twice_and_gives_another_player_the_same_runs() {
    let (author, other_author, player) = (Workshop::duel(), Workshop::duel(), Workshop::new());
    author.write("duel/LICENSE.txt", "Yours to share.");
    other_author.write("duel/LICENSE.txt", "Yours to share.");
    other_author.write("duel/mod.ron", format!("\u{feff}{}", author.read("duel/mod.ron").replace('\n', "\r\n")));
    other_author.write("duel/data/.beasts.ron.swp", "left over");
    let report = author.run("pack duel --out a.zip --format json").ok().json();
    other_author.run("pack duel --out b.zip").ok();
    let bytes = fs::read(author.path("a.zip")).unwrap();
    assert!(bytes == fs::read(other_author.path("b.zip")).unwrap());
    assert_eq!((&report["mods"][0]["id"], &report["mods"][1]["id"]), (&json!("core"), &json!("duel")));
    let files: BTreeMap<_, _> = unzip(&bytes).into_iter().collect();
    assert_has(String::from_utf8_lossy(&files["pack.ron"]), &[report["mods"][1]["hash"].as_str().unwrap()]);
    assert_eq!(files["mods/duel/LICENSE.txt"], b"Yours to share.");

    let outcome = install(&player, &bytes);
    assert_eq!((&outcome["mods"][0]["status"], &outcome["mods"][1]["status"]), (&json!("bundled"), &json!("added")));
    let runs = |workshop: &Workshop, target| {
        workshop.run(&format!("sim {target} --runs 3 --format json")).ok().json()["hash"].take()
    };
    assert_eq!(runs(&player, "duel"), runs(&author, "duel"));
    assert_eq!(runs(&author, "a.zip"), runs(&author, "duel"));
    player.run("pack duel --out onward.zip").ok();
    assert!(bytes == fs::read(player.path("onward.zip")).unwrap());

    let before = tree(&player.path("home"));
    assert_eq!(install(&player, &bytes)["mods"][1]["status"], "present");
    assert!(before == tree(&player.path("home")));
}

#[test]
fn packs_keep_their_own_copies_of_one_version_of_a_mod() {
    let player = Workshop::new();
    install(&player, &exported("first", 1));
    install(&player, &exported("second", 2));
    assert_eq!((step_of(&player, "first"), step_of(&player, "second")), (json!(1), json!(2)));
    assert_eq!(step_of(&player, "toy@0.1.0"), 2);
    assert_eq!(player.check("first"), [] as [Value; 0]);

    player.run_with_input("play first --text", "a\n").ok();
    let update = install(&player, &exported("first", 3));
    let resume = "play first --text --load home/saves/first/run.ron";
    let stay = number_of(&last_screen(&player, resume, ""), "Keep the old mods");
    assert_has(last_screen(&player, resume, &format!("{stay}\na\n")), &["count 2"]);
    assert_has(update["diagnostics"][0]["message"].to_string(), &["replaces the pack `first`"]);
    assert_eq!((step_of(&player, "first"), step_of(&player, "second")), (json!(3), json!(2)));
    assert_eq!(installed(&player, "mods"), ["toy"; 3]);
}

#[test]
fn a_mod_installs_from_a_folder_or_a_zip_and_the_last_copy_of_a_version_wins() {
    let player = toy(1);
    fs::rename(player.path("toy"), player.path("one")).unwrap();
    player.copy(&toy(2).path("toy"), "two");
    for (folder, step) in [("one", 1), ("two", 2), ("one", 1)] {
        assert_has(player.run(&format!("install {folder}")).ok().stdout, &["installed the mod `toy`"]);
        assert_eq!(step_of(&player, "toy"), step);
    }
    let manifest = r#"(id: "frost", version: "1.0.0", depends: { "snow": "^2" })"#;
    let outcome = install(&player, &zip(&[("frost-main/mod.ron", manifest), ("__MACOSX/frost-main/._mod.ron", "")]));
    assert_eq!(outcome["playable"], false);
    assert_has(player.run("list").ok().stdout, &["broken: `frost` needs `snow` ^2"]);
    assert_eq!(installed(&player, "mods"), ["frost", "toy", "toy"]);
}

#[test]
fn a_mod_with_no_campaign_is_not_offered_for_play() {
    let player = Workshop::new();
    let library = zip(&[("mod.ron", r#"(id: "snow", version: "1.0.0")"#)]);
    assert_eq!(install(&player, &library)["playable"], false);
    assert_has(player.run("install sent.zip").ok().stdout, &["it has no campaign of its own"]);
}

#[test]
fn a_pack_plays_with_its_own_copy_of_a_bundled_mod_that_differs() {
    let (author, player) = (toy(1), Workshop::new());
    author.copy(&checkout().join("mods/core"), "their_core");
    author.write("their_core/lib/mark.lua", "return 'theirs'");
    author.run("pack toy --mod their_core --out toy.zip").ok();
    let outcome = install(&player, &fs::read(author.path("toy.zip")).unwrap());
    assert_eq!(outcome["mods"][0]["status"], "private");
    assert_has(outcome["diagnostics"][0]["message"].to_string(), &["its own `core`", "only this pack"]);
    player.write("mark.lua", "return require('core.lib.mark')");
    assert_eq!(player.run("eval toy mark.lua").ok().json(), "theirs");
    assert_eq!(player.run("eval toy@0.1.0 mark.lua").status, 1);
    assert_eq!(installed(&player, "mods"), ["toy"]);

    player.run("uninstall toy").ok();
    assert!(tree(&player.path("home/mods")).is_empty() && tree(&player.path("home/packs")).is_empty());
}

#[test]
fn an_install_never_takes_the_id_of_a_bundled_pack_or_of_the_players_own() {
    let player = toy(1);
    player.run("install toy").ok();
    player.write("home/packs/mine.ron", r#"(id: "mine", mods: { "core": "*" })"#);
    for id in ["emblem", "core", "mine"] {
        let mut files = unzip(&exported("sent", 2));
        let pack = &mut files.last_mut().unwrap().1;
        *pack = String::from_utf8_lossy(pack).replace("\"sent\"", &format!("{id:?}")).into();
        let outcome = install(&player, &zip(&files));
        assert!(outcome["id"].as_str().unwrap().starts_with(&format!("{id}_")), "{outcome}");
        assert_eq!(step_of(&player, outcome["target"].as_str().unwrap()), 2);
    }
    assert_has(player.read("home/packs/mine.ron"), &["core"]);
}

#[test]
fn a_pack_installs_after_it_was_unzipped_or_zipped_again_in_a_folder() {
    let files = unzip(&exported("winter", 4));
    let nested: Vec<_> = files.iter().map(|(name, bytes)| (format!("Winter é/{name}"), bytes)).collect();
    let (first, second) = (Workshop::new(), Workshop::new());
    install(&first, &zip(&nested));
    files.iter().for_each(|(name, bytes)| second.write(&format!("unzipped/{name}"), bytes));
    second.run("install unzipped").ok();
    fs::remove_dir_all(second.path("unzipped")).unwrap();
    assert_eq!((step_of(&first, "winter"), step_of(&second, "winter")), (json!(4), json!(4)));
}

#[test]
fn a_refused_install_leaves_nothing_behind() {
    let player = Workshop::new();
    let refuse = |bytes: &[u8], reason: &str| {
        player.write("sent.zip", bytes);
        let before = tree(&player.path(""));
        let output = player.run("install sent.zip --format json");
        assert_eq!(output.status, 1, "{reason}");
        assert_has(output.json()["diagnostics"].to_string(), &[reason]);
        assert!(before == tree(&player.path("")), "{reason}");
    };
    let sound = exported("winter", 1);
    let single = vec![("mod.ron".to_owned(), br#"(id: "frost", version: "1.0.0")"#.to_vec())];
    let cases: [(&[&str], &str); 5] = [
        (&["../../../escaped.ron"], "points outside"),
        (&["data/link.ron@"], "is a link"),
        (&["data/a.ron", "data/A.ron"], "differ only in case"),
        (&["data/a.ron", "data/./a.ron"], "is repeated"),
        (&["README?.md"], "Windows cannot hold"),
    ];
    for (names, reason) in cases {
        for (files, folder) in [(single.clone(), ""), (unzip(&sound), "mods/toy/")] {
            let added = names.iter().map(|name| (format!("{folder}{name}"), b"()".to_vec()));
            refuse(&zip(&files.into_iter().chain(added).collect::<Vec<_>>()), reason);
        }
    }
    let mut edited = unzip(&sound);
    edited.push(("mods/toy/lib/more.lua".into(), b"return 1".to_vec()));
    refuse(&zip(&edited), "does not match its lock");
    edited.retain(|(name, _)| !name.starts_with("mods/toy/"));
    refuse(&zip(&edited), "which is not installed");
    refuse(&sound[..sound.len() / 2], "not a sound zip");
    refuse(&zip(&[("notes.txt", "")]), "there is no `mod.ron`");
    refuse(&zip(&[("mod.ron", r#"(id: "core", version: "9.0.0")"#)]), "would shadow the bundled mod");
    refuse(&zip(&[("mod.ron", r#"(id: "frost", version: "1.0.0", api: 99)"#)]), "newer than this engine");

    let outward_svg = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><image href="../a.png"/></svg>"#;
    for (path, text) in [
        ("sprites/out.svg", outward_svg),
        ("scripts/out.lua", "require('../../outside')"),
        ("schemas/out.schema.json", r#"{ "$ref": "../../outside.json" }"#),
    ] {
        refuse(&zip(&[single[0].clone(), (path.into(), text.into())]), path);
    }

    // The mods can be written, and then the pack cannot.
    player.write("home/packs", "a file where a folder should be");
    refuse(&sound, "cannot write");
}

#[test]
fn uninstall_warns_of_what_needs_the_mod_and_the_save_loads_once_it_is_back() {
    let (player, bytes) = (Workshop::new(), exported("winter", 5));
    install(&player, &bytes);
    install(&player, &zip(&[("mod.ron", r#"(id: "frost", version: "1.0.0", depends: { "toy": "*" })"#)]));
    player.run_with_input("play winter --text", "a\n").ok();
    let saves = tree(&player.path("home/saves"));

    assert_has(player.run("uninstall toy --dry-run").ok().stdout, &["would remove the mod `toy` 0.1.0"]);
    let output = player.run("uninstall toy@0.1.0 --format json").ok();
    assert_has(&output.stderr, &["run.ron` needs", "the pack `winter` needs", "the mod `frost` needs"]);
    assert_eq!(output.json()["removed"], json!([{ "kind": "mod", "id": "toy", "version": "0.1.0" }]));
    assert_has(player.check("winter")[0]["message"].to_string(), &["needs `toy` 0.1.0", "not installed"]);
    assert!(saves == tree(&player.path("home/saves")));

    install(&player, &bytes);
    assert_has(player.run("play winter --text --load home/saves/winter/run.ron").ok().stdout, &["count 5"]);
    assert_has(player.run("uninstall winter").ok().stderr, &["run.ron` needs `winter`"]);
    assert_eq!((installed(&player, "packs").len(), installed(&player, "mods").len()), (0, 2));
}

#[cfg(unix)]
#[test]
fn uninstalling_a_linked_mod_leaves_its_authors_folder_alone() {
    let author = toy(1);
    fs::create_dir_all(author.path("home/mods")).unwrap();
    std::os::unix::fs::symlink(author.path("toy"), author.path("home/mods/toy")).unwrap();
    author.run("uninstall toy").ok();
    assert!(author.path("toy/mod.ron").exists() && tree(&author.path("home/mods")).is_empty());
}

#[test]
fn wrong_usage_exits_with_2_and_a_broken_mod_is_not_packed() {
    let workshop = toy(1);
    workshop.run("install toy").ok();
    for (arguments, message) in [
        ("install absent.zip", "there is no file"),
        ("uninstall tooy", "did you mean `toy`"),
        ("uninstall toy@2.0.0", "found 0.1.0"),
        ("uninstall core", "comes with Riftloom"),
        ("pack absent --out a.zip", "there is no pack"),
        ("pack toy --out toy/mod.ron", "must end in `.zip`"),
    ] {
        let output = workshop.run(arguments);
        assert_eq!(output.status, 2, "{arguments}");
        assert_has(output.stderr, &[message]);
    }
    workshop.write("toy/lib/rules.lua", "return return");
    assert_eq!(workshop.run("pack toy --out a.zip").status, 1);
    assert!(!workshop.path("a.zip").exists());
}
