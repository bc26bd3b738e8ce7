//! Mutated manifests, packs and zips install whole or not at all, and never panic.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::*;

const MANIFEST: &str = r#"(id: "frost", version: "1.2.3-rc.1+b", name: "Frost", api: 1, authors: ["a"], // 氷
depends: { "snow": ">=0.1, <2" }, optional: { "sun": "*" }, conflicts: { "summer": "^1" }, campaign: "frost:main")"#;
const SNOW: &str = r#"(id: "snow", version: "0.1.0")"#;
const PIECES: &[&str] = &[
    "",
    "(",
    ")",
    "{",
    "}",
    "[",
    ",",
    ":",
    "\"",
    "\\",
    "../",
    "/",
    "é",
    "\0",
    "snow",
    "riftloom",
    "99999999999999999999",
    "@",
];

type Edits = Vec<(Index, usize, &'static str)>;

fn edits() -> impl Strategy<Value = Edits> {
    prop::collection::vec((any::<Index>(), 0..6_usize, select(PIECES)), 1..3)
}

fn mutate(text: &str, edits: &Edits) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for (place, length, piece) in edits {
        let start = place.index(bytes.len());
        bytes.splice(start..(start + length).min(bytes.len()), piece.bytes());
    }
    bytes
}

fn sound_pack() -> String {
    let (set, _) = ModSet::from_memory(&[("snow", &[("mod.ron", SNOW)]), ("frost", &[("mod.ron", MANIFEST)])]);
    let mut pack =
        Pack { id: "winter".into(), name: "\"Winter\" \\ it's 冬\n".into(), lock: set.lock(), ..Pack::default() };
    set.mods.iter().for_each(|loaded| pack.add(&loaded.id, &loaded.version));
    pack.to_ron()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let files: BTreeMap<_, _> = files.iter().map(|(path, bytes)| (path.to_string(), bytes.to_vec())).collect();
    archive::write(&files).unwrap()
}

fn pack_zip(pack: &[u8]) -> Vec<u8> {
    zip(&[("pack.ron", pack), ("mods/snow/mod.ron", SNOW.as_bytes()), ("mods/frost/mod.ron", MANIFEST.as_bytes())])
}

/// Whether it was installed. If so it is listed, and a pack loads; if not, there is an error and no trace.
fn installs(bytes: &[u8]) -> bool {
    let home = Home::new();
    home.write("sent.zip", bytes);
    match install::install_into(home.places(), &home.path("sent.zip")) {
        Ok(installed) if installed.is_pack => assert_reported(&home.load(&installed.target, &[]).1, &[]),
        Ok(installed) => assert!(listing::mods_in(&home.places()).iter().any(|it| it.target == installed.target)),
        Err(errors) => {
            assert!(errors.iter().any(|error| error.is_error() && !error.render().is_empty()));
            assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 1);
            return false;
        }
    }
    true
}

#[test]
fn the_unmutated_files_install() {
    assert!(installs(&zip(&[("mod.ron", MANIFEST.as_bytes())])));
    assert!(installs(&pack_zip(sound_pack().as_bytes())));
}

proptest! {
    #![proptest_config(Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_mutated_manifest(edits in edits()) {
        installs(&zip(&[("mod.ron", &mutate(MANIFEST, &edits))]));
    }

    #[test]
    fn a_mutated_pack(edits in edits()) {
        installs(&pack_zip(&mutate(&sound_pack(), &edits)));
    }

    #[test]
    fn a_mutated_entry_name(edits in edits()) {
        let name = String::from_utf8_lossy(&mutate("data/ice/lance.ron", &edits)).into_owned();
        installs(&zip(&[("mod.ron", SNOW.as_bytes()), (&name, b"()")]));
    }

    #[test]
    fn a_mutated_zip(changes in prop::collection::vec((any::<Index>(), any::<u8>()), 1..5), is_pack in any::<bool>()) {
        let mut bytes = if is_pack { pack_zip(sound_pack().as_bytes()) } else { zip(&[("mod.ron", SNOW.as_bytes())]) };
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        installs(&bytes);
    }

    #[test]
    fn a_zip_that_is_cut_off_is_refused(end in any::<Index>()) {
        let bytes = pack_zip(sound_pack().as_bytes());
        prop_assert!(!installs(&bytes[..end.index(bytes.len() - 22)]));
    }
}
