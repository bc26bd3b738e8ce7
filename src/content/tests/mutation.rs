//! Mutated files give errors or content, never a panic.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::*;

const DATA: &str = r#"(kind: "base:weapon", // é
define: { "ice": Weapon(extends: "base:pike", name: r"Ice", effect: Poison(dmg: 0x5), rank: Some(Iron), weight: 1.5e1) },
patch: { "ice": { "might": Mul(1.1), "arts[base:sweep].params.x": Set(('a', 2)), "slays": InsertAfter("base:axe", ["base:lance"]) },
         "base:iron": { "range.max": Add(2), "traits": Remove(["a"]), "type": Unset } },
patch_where: [(where: { "type": "base:lance" }, patch: { "traits": Append(["cold"]) })], /* 剣 */
remove: ["base:steel"])"#;

const PIECES: &[&str] = &[
    "",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    "\"",
    "'",
    "\\",
    "\\u{",
    "\\x",
    "r#",
    "b\"",
    "#![",
    "/*",
    "//",
    "\n",
    "“",
    "剣",
    "\0",
    "-",
    ".",
    "0x",
    "1e999",
    "99999999999999999999",
    "None",
    "Some",
    "()",
    "[]",
    "{}",
    "true",
    "null",
    "1",
    "\"ice\"",
    "\"#\"",
    "\"$ref\"",
    "\"default\"",
    "Set(1)",
    "Stun",
    "A(a: 1)",
];

type Edit = (Index, bool, &'static str);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    prop::collection::vec((any::<Index>(), any::<bool>(), select(PIECES)), 1..3)
}

/// Puts each piece at some character, or in the place of a whole word or string, which often keeps the syntax sound.
fn mutate(text: &str, edits: &[Edit]) -> String {
    let mut text = text.to_owned();
    for (place, replaces, piece) in edits {
        let at = text.floor_char_boundary(place.index(text.len()));
        let is_gap = |letter: char| " \n,()[]{}".contains(letter);
        let word =
            text[..at].rfind(is_gap).map_or(0, |gap| gap + 1)..text[at..].find(is_gap).map_or(at, |gap| at + gap);
        text.replace_range(if *replaces { word } else { at..at }, piece);
    }
    text
}

fn load_and_use(schema: &str, data: &str) {
    let base = [&[(BASE[0].0, schema)], &BASE[1..]].concat();
    let (set, mut diagnostics) = ModSet::from_memory(&[("base", &base), ("frost", &[("data/w.ron", data)])]);
    let content = Content::load(&set, &mut ContentCache::default(), &mut diagnostics);
    for problem in &diagnostics {
        assert!(problem.to_string().contains(&problem.span().unwrap().file.path));
    }
    for record in content.kinds().flat_map(|kind| kind.records.values()) {
        assert!(record.for_scripts().is_object() && record.why().iter().all(|leaf| !leaf.steps.is_empty()));
    }
}

#[test]
fn the_unmutated_file_is_clean() {
    assert_eq!(load(&[("base", BASE), ("frost", &[("data/w.ron", DATA)])]).value("frost:ice")["might"], 50);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn mutated_ron_never_panics(edits in edits()) {
        load_and_use(WEAPON, &mutate(DATA, &edits));
    }

    #[test]
    fn a_mutated_schema_never_panics(edits in edits()) {
        load_and_use(&mutate(WEAPON, &edits), DATA);
    }

    #[test]
    fn a_half_written_file_is_an_error(end in 0..DATA.len()) {
        let file = crate::text_file::TextFile::new("m", "a.ron", &DATA[..DATA.floor_char_boundary(end)]);
        prop_assert!(ron::parse(&file).is_err());
    }
}
