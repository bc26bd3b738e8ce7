//! A reload gives what a cold load would, and redoes only what changed.

use super::*;

fn is_shared(before: &Loaded, after: &Loaded, kind: &str) -> bool {
    Arc::ptr_eq(&before.content.kinds[kind], &after.content.kinds[kind])
}

#[test]
fn content_can_cross_threads() {
    fn sendable<T: Send + Sync + Default>() -> T {
        T::default()
    }
    assert_eq!((sendable::<Content>().kinds().count(), sendable::<ContentCache>().files.len()), (0, 0));
}

#[test]
fn only_the_edited_kind_is_resolved_again_and_nothing_old_is_kept() {
    let mut cache = ContentCache::default();
    let mut with_might = |might: usize| {
        let patch = weapons(&format!("patch: {{ \"base:iron\": {{ \"might\": Set({might}) }} }}"));
        load_with(&[("base", BASE), ("frost", &[("data/w.ron", &patch)])], &mut cache)
    };
    let first = with_might(0);
    for might in 1..20 {
        let next = with_might(might);
        assert_eq!(next.value("base:steel")["might"], might);
        assert!(is_shared(&first, &next, "base:family") && !is_shared(&first, &next, "base:weapon"));
    }
    assert_eq!((cache.files.len(), cache.schemas.len(), cache.kinds.len()), (3, 2, 2));
}

#[test]
fn a_reload_reports_what_a_cold_load_does() {
    let schema = (
        "schemas/thing.schema.json",
        r#"{"properties": {"n": {"$ref": "n.defs.json"}, "of": {"x-ref": "base:family"}}}"#,
    );
    let data = ("data/t.ron", r#"(kind: "thing", define: { "it": (n: 5, of: "ice") })"#);
    let ice = ("data/f.ron", r#"(kind: "base:family", define: { "ice": () })"#);
    let defs = ("schemas/n.defs.json", "{}");
    let edits: [(Files, usize); 8] = [
        (&[schema, data, ice], 1),
        (&[schema, data, ice, defs], 0),
        (&[schema, data, ice, (defs.0, r#"{"maximum": 4}"#)], 1),
        (&[schema, data, ice, (defs.0, r#"{"maximum": 4}"#)], 1),
        (&[schema, data, defs], 1),
        (&[schema, ("data/moved.ron", data.1), defs], 1),
        (&[schema, data, ice, defs, ("mod.ron", r#"(id: "m", version: "0.1.0")"#)], 2),
        (&[schema, data, ice, defs], 0),
    ];
    let mut cache = ContentCache::default();
    for (files, problems) in edits {
        let mods = [("base", BASE), ("m", files)];
        let warm = load_with(&mods, &mut cache);
        assert_eq!(warm.problems, load(&mods).problems);
        assert_eq!(warm.problems.len(), problems, "{:#?}", warm.problems);
    }
}
