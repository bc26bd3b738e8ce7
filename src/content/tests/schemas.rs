//! Kinds, `$ref`s, fragments and our keywords.

use serde_json::json;

use super::*;

const FRAGMENT: (&str, &str) = (
    "schemas/base/weapon.fragment.json",
    r##"{ "properties": { "chill": { "$ref": "#/$defs/small" }, "frost:melts": { "x-ref": "base:family", "default": "ice" } },
          "$defs": { "small": { "type": "integer", "maximum": 3 } } }"##,
);
const ICE: (&str, &str) = ("data/f.ron", r#"(kind: "base:family", define: { "ice": () })"#);

#[test]
fn a_fragment_adds_optional_fields_under_its_mods_name() {
    let own =
        weapons(r#"define: { "a": (extends: "base:iron", chill: 1) }, patch: { "base:pike": { "chill": Set(2) } }"#);
    let other = weapons(r#"define: { "b": { "extends": "base:iron", "frost:chill": 3 } }"#);
    let loaded =
        load(&[("base", BASE), ("frost", &[FRAGMENT, ICE, ("data/w.ron", &own)]), ("late", &[("data/w.ron", &other)])]);
    assert_eq!(["frost:a", "base:pike", "late:b"].map(|id| loaded.value(id)["frost:chill"].clone()), [1, 2, 3]);
    assert_eq!(loaded.value("base:iron")["frost:melts"], "frost:ice");
    assert_eq!(loaded.content.kind("base:weapon").unwrap().schema["properties"]["frost:melts"]["x-ref"], "base:family");
}

#[test]
fn a_fragments_field_is_checked_like_any_other() {
    let with = |manifest: Files, fields: &str| {
        let data = weapons(&format!("define: {{ \"b\": {{ \"extends\": \"base:iron\", {fields} }} }}"));
        load(&[("base", BASE), ("frost", &[FRAGMENT, ICE]), ("late", &[manifest, &[("data/w.ron", &data)]].concat())])
    };
    with(&[], r#""frost:chill": 4"#).reports(&["late/data/w.ron:1 `frost:chill` must be at most 3, found 4"]);
    with(&[], r#""chill": 1"#)
        .reports(&["late/data/w.ron:1 unknown field `chill` | note: in the weapon `late:b` | help: another mod adds"]);
    with(&[("mod.ron", &on_base("late"))], r#""frost:chill": 1"#)
        .reports(&["late/data/w.ron:1 `late` names `frost:chill`, but"]);
}

#[test]
fn a_fragment_cannot_bind_other_mods() {
    let fragment = |path: &str, text: &str| load(&[("base", BASE), ("frost", &[(path, text)])]);
    fragment(FRAGMENT.0, "{ \"required\": [\"x\"],\n\"properties\": { \"base:x\": {} } }").reports(&[
        "frost/schemas/base/weapon.fragment.json:1 a fragment cannot have `required`",
        "frost/schemas/base/weapon.fragment.json:2 `frost` cannot add `base:x`, a field of `base`",
    ]);
    fragment("schemas/base/wepon.fragment.json", "{}")
        .reports(&["frost/schemas/base/wepon.fragment.json:1 unknown kind `base:wepon`"]);
}

#[test]
fn a_fragment_fits_an_open_kind_and_a_closed_one_behind_a_ref() {
    let closed = r##"{"$ref": "#/$defs/t", "$defs": {"t": {"properties": {"n": {}}, "additionalProperties": false}}}"##;
    for schema in [r#"{"type": "object"}"#, closed] {
        let data = r#"(kind: "m:thing", define: { "it": (n: 1, x: 2) })"#;
        let adds: Files = &[("schemas/m/thing.fragment.json", r#"{"properties": {"x": {}}}"#), ("data/t.ron", data)];
        let loaded = load(&[("m", &[("schemas/thing.schema.json", schema)]), ("z", adds)]);
        assert_eq!(loaded.value("z:it"), json!({"n": 1, "z:x": 2}));
    }
}

#[test]
fn refs_reach_own_files_and_dependencies_and_keep_their_owner() {
    let core: Files = &[
        ("schemas/tag.schema.json", "{}"),
        ("schemas/shared é/a.defs.json", r#"{"$defs": {"tag": {"$ref": "../b.defs.json#/$defs/tag"}}}"#),
        ("schemas/b.defs.json", r#"{"$defs": {"tag": {"type": "string", "x-ref": "tag", "default": "plain"}}}"#),
        ("data/t.ron", r#"(kind: "tag", define: { "plain": () })"#),
    ];
    let tag = r#"{"$ref": "core:shared é/a.defs.json#/$defs/tag"}"#;
    let game: Files = &[
        ("schemas/unit.schema.json", &format!(r#"{{"properties": {{"a": {tag}, "b": {{"allOf": [{tag}]}}}}}}"#)),
        ("data/t.ron", r#"(kind: "core:tag", define: { "own": () })"#),
        ("data/u.ron", r#"(kind: "unit", define: { "u": (b: "own") })"#),
    ];
    let loaded = load(&[("core", core), ("game", game)]);
    assert_eq!(loaded.value("game:u"), json!({"a": "core:plain", "b": "game:own"}));
    assert_eq!(loaded.content.kinds().map(|kind| kind.id.as_str()).collect::<Vec<_>>(), ["core:tag", "game:unit"]);
}

#[test]
fn a_ref_that_leaves_the_mod_is_refused() {
    for address in [
        "https://schemas.invalid/a.json",
        "file:///no/such/a.json",
        "/no/such/a.json",
        "../mod.ron",
        "%2e%2e/a.json",
        "..\\\\a.json",
    ] {
        let loaded = thing(&format!("{{\n\"$ref\": \"{address}\"}}"), "()");
        loaded.reports(&["m/schemas/thing.schema.json:2 `"]);
        assert!(loaded.problems[0].contains("is outside the schemas of this mod and its dependencies"));
    }
    thing(r#"{"$ref": "other:a.defs.json"}"#, "()")
        .reports(&["m/schemas/thing.schema.json:1 `m` names `other:a.defs.json`, but"]);
}

#[test]
fn a_faulty_schema_is_reported_at_its_line_and_its_records_are_not() {
    for (keywords, message) in [
        (r#""type": "object",,"#, "this is not valid JSON: key must be a string"),
        (r#""type": “object”"#, "found a curly quote"),
        (r#""type": "object", "type": "array""#, "the key `type` is written twice"),
        (r#""properties": {"a": {"minimum": "1"}}"#, "this is not a valid schema: \"1\" is not of type \"number\""),
        (r#""properties": {"a": {"type": "interger"}}"#, "unknown type `interger` | help: did you mean `integer`?"),
        (r#""properties": {"id": {}}"#, "a record cannot have a field `id`"),
        (r##""$ref": "#/$defs/none""##, "this `$ref` points at nothing"),
        (r#""$ref": "none.defs.json""#, "`m` has no schemas/none.defs.json"),
        (
            r##""$ref": "#/$defs/a", "$defs": {"a": {"anyOf": [{"$ref": "#/$defs/a"}]}}"##,
            "this schema's `$ref`s form a cycle",
        ),
        (r#""properties": {"a": {"x-ref": "thnig"}}"#, "unknown kind `m:thnig`"),
        (r#""properties": {"a": {"x-text": "yes"}}"#, "`x-text` must be true or false"),
        (r#""properties": {"a": {"pattern": "((a{999}){999}){999}"}}"#, "this pattern is not valid, or is too large"),
        (r#""requird": ["a"]"#, "warning: unknown schema keyword `requird` | help: did you mean `required`?"),
        (r#""properties": {"a": {}, "b": {"type": "integer", "default": "x"}}"#, "`b` must be an integer"),
        (
            r##""properties": {"a": {}, "b": {"$ref": "#", "default": {}}}"##,
            "defaults nest deeper than the limit of 64",
        ),
    ] {
        thing(&format!("{{\n{keywords}}}"), r#"(a: "x")"#)
            .reports(&[&format!("m/schemas/thing.schema.json:2 {message}")]);
    }
}

#[test]
fn runaway_refs_are_refused() {
    let ladder = |rungs: usize, rung: &str| {
        let defs = (0..rungs)
            .map(|n| format!("\"d{n}\": {},", rung.replace('@', &format!("{{\"$ref\": \"#/$defs/d{}\"}}", n + 1))));
        thing(
            &format!("{{\"$ref\": \"#/$defs/d0\", \"$defs\": {{ {} \"d{rungs}\": {{}} }} }}", defs.collect::<String>()),
            "()",
        )
    };
    ladder(30, r#"{"properties": {"a": @, "b": @}}"#)
        .reports(&["m/schemas/thing.schema.json:1 this schema's `$ref`s expand past the limit"]);
    ladder(12, r#"{"anyOf": [@, @]}"#)
        .reports(&["m/schemas/thing.schema.json:1 this schema's `$ref`s expand past the limit of 2000"]);
    ladder(5000, "@")
        .reports(&["m/schemas/thing.schema.json:1 this schema's `$ref`s nest deeper than the limit of 32"]);
    ladder(5000, r#"{"items": @}"#)
        .reports(&["m/schemas/thing.schema.json:1 this schema's `$ref`s nest deeper than the limit of 128"]);
    let doubling = r##"{"allOf": [{"properties": {"a": {"$ref": "#"}}}, {"properties": {"a": {"$ref": "#"}}}]}"##;
    let nested = |depth: usize| format!("{}(){}", "(a: ".repeat(depth), ")".repeat(depth));
    thing(doubling, &nested(5)).reports(&[]);
    thing(doubling, &nested(50)).reports(&["m/data/t.ron:1 checking this value would take too long"]);
}

#[test]
fn a_pattern_that_would_backtrack_is_matched_at_once() {
    thing(r#"{"properties": {"a": {"pattern": "^(a+)+$"}}}"#, &format!("(a: \"{}!\")", "a".repeat(200)))
        .reports(&["m/data/t.ron:1 `a` must match the pattern `^(a+)+$`"]);
}

const TAGGED: &str = r#"{"properties": {
  "target": {"anyOf": [{"x-ref": "thing", "type": "string"}, {"const": "self"}, {"type": "integer"}]},
  "do": {"oneOf": [
    {"required": ["type", "what"], "properties": {"type": {"const": "give"}, "what": {"x-ref": "thing"}, "count": {"default": 1}}},
    {"required": ["type", "what"], "properties": {"type": {"const": "say"}, "what": {"type": "string", "x-text": true}}}]}}}"#;

#[test]
fn keywords_and_defaults_follow_the_branch_that_fits() {
    assert_eq!(
        thing(TAGGED, r#"(target: "it", do: (type: "give", what: "it"))"#).value("m:it"),
        json!({"target": "m:it", "do": {"type": "give", "what": "m:it", "count": 1}})
    );
    let loaded =
        thing(TAGGED, r#"(extends: "p", do: (what: "it")), "p": (target: "self", do: (type: "say", what: "Hi"))"#);
    assert_eq!(loaded.value("m:it"), json!({"target": "self", "do": {"type": "say", "what": "it"}}));
    assert_eq!(loaded.content.texts()["m:m.thing.it.do.what"], "it");
    let tag_comes_later = r#"(extends: "p", do: (type: "give")), "p": (abstract: true, do: (what: "it"))"#;
    assert_eq!(thing(TAGGED, tag_comes_later).value("m:it")["do"]["what"], "m:it");
}

#[test]
fn errors_in_a_union_come_from_the_branch_that_was_meant() {
    for (record, message) in [
        (
            r#"(do: (type: "gvie", what: "it"))"#,
            "unknown variant `gvie` | note: in the thing `m:it` | help: did you mean `give`?",
        ),
        (r#"(do: (type: "say", what: 1))"#, "`do.what` must be a string, found 1"),
        (r#"(do: (type: "say", what: "", count: 1))"#, "unknown field `count`"),
        (r#"(do: (type: "say"))"#, "missing field `what` in `do`"),
        ("(target: [])", "`target` must be a string or an integer, found a list of 0 items"),
    ] {
        thing(TAGGED, record).reports(&[&format!("m/data/t.ron:1 {message}")]);
    }
}

#[test]
fn a_map_with_properties_is_closed_unless_it_says_otherwise() {
    let parts =
        r#"{"allOf": [{"properties": {"a": {}}}, {"properties": {"b": {}}}], "patternProperties": {"^x_": {}}}"#;
    thing(parts, "(a: 1, b: 2, x_c: 3)").reports(&[]);
    thing(parts, "(other: 1)").reports(&["m/data/t.ron:1 unknown field `other`"]);
    thing(r#"{"properties": {}, "additionalProperties": true}"#, "(other: 1)").reports(&[]);
    thing(r#"{"properties": {"a": {}}, "additionalProperties": false}"#, "(other: 1)")
        .reports(&["m/data/t.ron:1 unknown field `other`"]);
    thing(r#"{"additionalProperties": false}"#, "(other: 1)").reports(&["m/data/t.ron:1 unknown field `other`"]);
    thing(r#"{"propertyNames": {"enum": ["hp"]}}"#, "(hq: 1)").reports(&["m/data/t.ron:1 unknown key `hq`"]);
    thing(r#"{"propertyNames": {"x-ref": "thing"}}"#, r#"{"it": 1, "m:it": 2}"#)
        .reports(&["m/data/t.ron:1 the key `m:it` is written twice"]);
}

#[test]
fn tuples_of_older_drafts_are_read() {
    let schema = r#"{"$schema": "http://json-schema.org/draft-07/schema#", "properties": {"pair": {"items": [{"x-ref": "thing"}, {"type": "integer"}]}}}"#;
    assert_eq!(thing(schema, r#"(pair: ("it", 2))"#).value("m:it"), json!({"pair": ["m:it", 2]}));
}

#[test]
fn the_data_file_schema_is_current() {
    let schema = data_file_schema();
    let names = |map: &Value| map.as_object().unwrap().keys().cloned().collect::<std::collections::BTreeSet<_>>();
    assert_eq!(names(&schema["properties"]), data_file::SECTIONS.map(String::from).into());
    let text = format!("{schema:#}\n");
    assert!(operator::OPERATORS.iter().all(|(name, _)| text.contains(&format!("\"{name}\""))));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/schemas/data.schema.json");
    if std::env::var_os("RIFTLOOM_BLESS").is_some_and(|value| value == "1") {
        std::fs::write(path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == text, "{path} is stale; run the tests with RIFTLOOM_BLESS=1");
}
