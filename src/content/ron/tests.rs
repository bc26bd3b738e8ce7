use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::*;
use crate::content::traced::Traced;

fn file(text: &str) -> Arc<TextFile> {
    TextFile::new("m", "a.ron", text)
}

fn json(text: &str) -> Value {
    Traced::from_node(&parse(&file(text)).unwrap()).to_json()
}

fn lines(problems: Vec<Diagnostic>) -> Vec<String> {
    let line = |problem: &Diagnostic| {
        let span = problem.span().unwrap();
        format!("{}:{} {}", span.line(), span.column(), problem.full_message().replace('\n', " | "))
    };
    problems.iter().map(line).collect()
}

fn errors(text: &str) -> Vec<String> {
    lines(parse(&file(text)).unwrap_err())
}

#[track_caller]
fn assert_error(text: &str, start: &str) {
    let errors = errors(text);
    assert!(errors.len() == 1 && errors[0].starts_with(start), "{errors:#?}");
}

#[test]
fn ron_maps_to_json_as_serde_would() {
    assert_eq!(
        json(
            r#"(a: Sword, b: Poison(dmg: 5), c: Some(1), d: None, e: (1, 2.5), f: { "k": 'x', 3: [true] }, g: N(1, 2))"#
        ),
        json!({"a": "Sword", "b": {"Poison": {"dmg": 5}}, "c": 1, "e": [1, 2.5], "f": {"k": "x", "3": [true]}, "g": {"N": [1, 2]}})
    );
    assert_eq!(
        json("(r#type: [0xff, -1_000, +2, 1e2, Heal(3), ()])"),
        json!({"type": [255, -1000, 2, 100.0, {"Heal": 3}, {}]})
    );
    assert_eq!(json("[-0.0, -9007199254740992]").to_string(), "[0.0,-9007199254740992]");
}

#[test]
fn order_and_key_positions_are_kept() {
    let node = parse(&file("(\n\tzeta: \"é\", alpha: 2)")).unwrap();
    let keys = node.entries().unwrap().iter().map(|entry| (entry.key.as_str(), entry.key_span.column()));
    assert_eq!(keys.collect::<Vec<_>>(), [("zeta", 2), ("alpha", 13)]);
}

#[test]
fn repeats_show_both_places() {
    assert_eq!(errors("(a: 1,\n a: 2)"), ["2:2 the field `a` is written twice | m/a.ron:1: first written here"]);
    assert_error("{\"a\": 1,\n \"a\": 2}", "2:2 the key `a` is written twice | m/a.ron:1");
}

#[test]
fn common_slips_name_their_cause() {
    assert_error("(name: “Ice Lance”)", "1:8 found a curly quote");
    assert_error("(name: \"Ice”,\n b: \"x\")", "1:12 found a curly quote");
    assert_error("(name: \"Ice,\n b: \"x\")", "1:8 this string is never closed");
    assert_error("(weight: 1,5, b: 2)", "1:10 `1,5` has a decimal comma | help: write `1.5`");
    assert_error("// nothing\n", "1:1 this file is empty");
    assert_error("(a: [1, 2)", "1:10 expected `]`, found `)` | m/a.ron:1: this `[` is still open");
    assert_error("(a: (b: 1)", "1:1 this `(` is never closed");
    assert_error("(a: 1) /* note", "1:8 this comment is never closed");
    assert_error("(a: Some())", "1:10 `Some` needs a value");
    assert_error("(a: core:sword)", "1:9 expected `,` or `)`, found `:` | help: an id such as");
    assert_eq!(errors("(a: 1\n b: 2\n c: 3)"), ["2:2 expected `,` before `b`", "3:2 expected `,` before `c`"]);
    assert_eq!(json("{1: 2,3: 4}"), json!({"1": 2, "3": 4}));
    assert_eq!(json("[\"“quoted”\"]"), json!(["“quoted”"]));
}

#[test]
fn numbers_that_scripts_cannot_hold_are_refused() {
    for number in ["NaN", "inf", "-inf", "1e999"] {
        assert_error(&format!("[{number}]"), &format!("1:2 `{number}` is not a finite number"));
    }
    for number in ["9007199254740993", "-9007199254740993", "99999999999999999999999999999999999999999"] {
        assert_error(&format!("[{number}]"), "1:2 this integer is past 2^53");
    }
}

#[test]
fn nesting_stops_at_64() {
    assert!(parse(&file(&format!("{}{}", "[".repeat(64), "]".repeat(64)))).is_ok());
    assert_error(&"[".repeat(65), "1:65 this is nested deeper than the limit of 64");
    assert_error(&format!("{}1{}", "A(".repeat(100_000), ")".repeat(100_000)), "1:130 this is nested deeper");
    assert_eq!(json(&format!("{}1", "// note\n".repeat(100_000))), json!(1));
}

#[derive(Debug, PartialEq, serde::Deserialize, schemars::JsonSchema)]
struct Sample {
    version: semver::Version,
    level: Option<u8>,
    #[serde(default)]
    depends: BTreeMap<String, String>,
    effect: Option<Effect>,
}

#[derive(Debug, PartialEq, serde::Deserialize, schemars::JsonSchema)]
enum Effect {
    Stun,
    Poison { dmg: u8 },
}

#[test]
fn typed_reading_takes_names_and_options() {
    let (sample, _) = read::<Sample>(&file(r#"Sample(version: "1.2.3", level: 4, effect: Poison(dmg: 5))"#)).unwrap();
    assert_eq!((sample.version.minor, sample.level, sample.effect), (2, Some(4), Some(Effect::Poison { dmg: 5 })));
}

#[test]
fn typed_reading_reports_everything_at_once() {
    let errors = |text| lines(read::<Sample>(&file(text)).unwrap_err());
    assert_eq!(
        errors("(verison: \"1.0.0\",\nlevel: 300,\neffect: Posion(dmg: 1))"),
        [
            "1:2 unknown field `verison` | help: did you mean `version`?",
            "2:8 `level` must be at most 255, found 300",
            "3:9 unknown variant `Posion` | help: did you mean `Poison`?",
        ]
    );
    assert_eq!(
        errors("(version: \"1.0\")"),
        ["1:11 `version` is not valid: unexpected end of input while parsing minor version number"]
    );
}
