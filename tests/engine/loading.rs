//! What `check` says of scripts.

use serde_json::json;

use crate::support::{Workshop, assert_diagnostic, assert_has};

/// A mod that depends on `core` and has these files gives exactly one diagnostic.
#[track_caller]
fn assert_one(files: &[(&str, &str)], place: &str, parts: &[&str]) {
    let workshop = Workshop::new();
    workshop.add_mod("other", &[], &[("lib/secret.lua", "return 1")]);
    workshop.add_mod("mine", &["core"], files);
    let diagnostics = workshop.check("mine --mod other");
    assert_eq!(diagnostics.len(), 1, "{diagnostics:#?}");
    assert_diagnostic(&diagnostics[0], &format!("mine/{place}"), parts);
}

#[test]
fn syntax_errors_name_their_cause() {
    for (line, cause) in [
        ("local a = “b”", "curly quotes"),
        ("if 1 != 2 then end", "`~=`"),
        ("goto done", "no `goto`"),
        ("for k in t do local 1 end", "Expected identifier"),
    ] {
        assert_one(&[("scripts/a.lua", &format!("\n\n{line}"))], "scripts/a.lua:3", &["syntax error", cause]);
    }
}

#[test]
fn bytecode_is_never_loaded() {
    assert_one(&[("scripts/a.lua", "\u{6}\u{3}\u{1}abc")], "scripts/a.lua:1", &[]);
}

#[test]
fn a_byte_order_mark_and_crlf_change_no_position() {
    assert_one(&[("scripts/a.lua", "\u{feff}local a = 1\r\n\r\n\terror('here')")], "scripts/a.lua:3", &["here"]);
}

#[test]
fn require_reaches_only_declared_dependencies() {
    for (name, parts) in [
        ("other.lib.secret", &["mod `mine`", "does not depend on `other`"][..]),
        ("../other/lib/secret", &["only inside mods"]),
        ("/etc/passwd", &["only inside mods"]),
        ("core.lib.lisst", &["did you mean `core.lib.list`?"]),
        ("lib.a", &["did you mean `mine.lib.a`?"]),
        ("mine.lib.A", &["did you mean `mine.lib.a`?"]),
    ] {
        assert_one(&[("lib/a.lua", ""), ("scripts/b.lua", &format!("require('{name}')"))], "scripts/b.lua:1", parts);
    }
}

/// `mine` depends on `other`, which has the modules `open` and `deep.secret` and this `exports` field.
fn lender(exports: &str, files: &[(&str, &str)]) -> Workshop {
    let workshop = Workshop::new();
    let open = "require('other.lib.deep.secret')\nlocal m = {}\n---@param box Box\nfunction m.open(box) end";
    let secret = "---@class Box\n---@field lid Lid\n\n---@alias Lid string\n\n---@class Hidden\n\nreturn 7";
    workshop.add_mod("other", &[], &[("lib/open.lua", open), ("lib/deep/secret.lua", secret)]);
    workshop.write("other/mod.ron", format!("(id: \"other\", version: \"0.1.0\",\n{exports})"));
    workshop.add_mod("mine", &["other"], files);
    workshop
}

#[test]
fn other_mods_may_require_only_what_is_exported() {
    let files = [("scripts/a.lua", "require('other.lib.open')\nrequire('other.lib.deep.secret')")];
    for allowed in ["", r#"exports: ["open", "deep.secret"]"#] {
        assert_eq!(lender(allowed, &files).check("mine --mod other").len(), 0);
    }
    for (exports, line, offer) in [(r#"exports: ["open"]"#, 2, "it exports open"), ("exports: []", 1, "no modules")] {
        let diagnostics = lender(exports, &files).check("mine --mod other");
        assert_eq!(diagnostics.len(), 1, "{diagnostics:#?}");
        assert_diagnostic(&diagnostics[0], &format!("mine/scripts/a.lua:{line}"), &["`other` does not export", offer]);
    }
}

#[test]
fn tests_and_eval_may_require_what_is_not_exported() {
    let test = "local t = require('riftloom.test')
        t.case('peeks', function() t.equal(require('other.lib.deep.secret'), 7) end)";
    let workshop = lender("exports: []", &[("tests/a.lua", test)]);
    workshop.run("test mine --mod other").ok();
    workshop.write("peek.lua", "return require('other.lib.deep.secret')");
    assert_eq!(workshop.run("eval mine peek.lua --mod other").ok().json(), json!(7));
}

#[test]
fn an_export_must_name_a_module() {
    let diagnostics = lender("exports: [\"open\",\n\"deep/secret\"]", &[]).check("other");
    assert_eq!(diagnostics.len(), 1, "{diagnostics:#?}");
    assert_diagnostic(&diagnostics[0], "other/mod.ron:3", &["no module under lib/", "`deep.secret`"]);
}

#[test]
fn the_reference_has_exported_modules_and_the_types_that_they_name() {
    let workshop = lender(r#"exports: ["open"]"#, &[]);
    workshop.run("reference other --out pages").ok();
    let page = workshop.read("pages/other-lua.md");
    assert_has(&page, &["## `other.lib.open`", "### `Box`", "### `Lid`"]);
    assert!(!page.contains("secret") && !page.contains("Hidden"), "{page}");
}

#[test]
fn a_registry_called_with_a_dot_asks_for_a_colon() {
    for call in ["define({})", "change('a:b', print)", "get('a:b')", "find('a:b')", "list()", "origin('a:b')"] {
        let script = format!("\nrequire('core.lib.behaviours').{call}");
        assert_one(&[("scripts/a.lua", &script)], "scripts/a.lua:2", &["`core:behaviour`", "with a colon"]);
    }
}

#[test]
fn only_its_own_module_adds_helpers_to_a_registry() {
    let module = "local moves = require('riftloom').registry('mine:move')\nfunction moves.count() end\nreturn moves";
    let clash = module.replace("count", "find");
    assert_one(&[("lib/moves.lua", &clash)], "lib/moves.lua:2", &["every registry has `find`"]);
    for registry in ["require('mine.lib.moves')", "require('riftloom').scenes"] {
        let script = format!("require('mine.lib.moves').count()\n{registry}.more = 1");
        assert_one(&[("lib/moves.lua", module), ("scripts/a.lua", &script)], "scripts/a.lua:2", &[]);
    }
}

#[test]
fn a_cycle_of_require_is_listed() {
    let files = [("lib/a.lua", "require('mine.lib.b')"), ("lib/b.lua", "require('mine.lib.a')")];
    assert_one(&files, "lib/b.lua:1", &["mine.lib.a -> mine.lib.b -> mine.lib.a"]);
}

#[test]
fn a_broken_module_is_reported_once_however_many_require_it() {
    let user = "require('mine.lib.z')";
    assert_one(
        &[("lib/a.lua", user), ("lib/z.lua", "\nerror('bad')"), ("scripts/b.lua", user)],
        "lib/z.lua:2",
        &["bad"],
    );
}

#[test]
fn an_endless_loop_at_load_is_stopped() {
    assert_one(&[("scripts/a.lua", "\nwhile true do end")], "scripts/a.lua:2", &["budget"]);
}

#[test]
fn mistakes_in_definitions_point_at_their_line_and_suggest_the_nearest() {
    let boss =
        |phase: &str| format!("require('core.lib.bosses'):define({{\nphases = {{ {{ id = 'a',\n{phase} }} }} }})");
    for (script, parts) in [
        (boss("behaviours = { 'core:atack' },"), &["did you mean `core:attack`?"][..]),
        (boss("behaviours = {}, ends_whn = print,"), &["did you mean `ends_when`?"]),
        (boss("behaviours = { { id = 'core:summon', params = { mots = 1 } } },"), &["did you mean `most`?"]),
        ("require('core.lib.behaviours'):define({\n\n  propse = print })".into(), &["did you mean `propose`?"]),
        ("\n\nrequire('riftloom').on('core:turn_opend', print)".into(), &["did you mean `core:turn_opened`?"]),
        ("\n\nrequire('core.lib.behaviours'):define({ id = 'core:attack' })".into(), &["not an id of this mod"]),
        (
            "local b = require('core.lib.behaviours')\nb:define({})\nb:define({})".into(),
            &["already defined at mine/scripts/a.lua:2"],
        ),
    ] {
        assert_one(&[("scripts/a.lua", &script)], "scripts/a.lua:3", parts);
    }
}

#[test]
fn every_error_of_a_load_comes_at_once() {
    let workshop = Workshop::duel();
    workshop.edit("duel/data/beasts.ron", "hp: 30", "hp: \"many\"");
    workshop.edit("duel/data/beasts.ron", "core:approach", "core:aproach");
    workshop.edit("duel/data/beasts.ron", "cracks_at: 50", "crack_at: 50");
    workshop.edit("duel/data/beasts.ron", "range: 4", "sprite: \"Token\"");
    workshop.write("duel/lib/a.lua", "local = 1");
    workshop.write("duel/tests/b.lua", "end");
    let diagnostics = workshop.check("duel");
    assert_eq!(diagnostics.len(), 6, "{diagnostics:#?}");
    for (place, part) in [
        ("duel/data/beasts.ron:4", "\"many\""),
        ("duel/data/beasts.ron:5", "did you mean `core:approach`?"),
        ("duel/data/beasts.ron:9", "did you mean `duel:token`?"),
        ("duel/data/beasts.ron:12", "did you mean `cracks_at`?"),
    ] {
        let found = diagnostics.iter().find(|found| found["message"].as_str().unwrap().contains(part));
        assert_diagnostic(found.unwrap_or_else(|| panic!("no {part} in {diagnostics:#?}")), place, &[]);
    }
}

#[test]
fn a_scripts_check_of_content_points_at_the_records_line() {
    let workshop = Workshop::duel();
    let check = "require('riftloom').check('duel:beast', function(beast)
        if beast.range > 3 then return 'a slinger must not back away', 'mind.behaviours.1.cooldown' end
    end)";
    workshop.write("duel/scripts/check.lua", check);
    assert_diagnostic(&workshop.check("duel")[0], "duel/data/beasts.ron:10", &["`duel:slinger`: a slinger must not"]);
}

#[test]
fn a_mod_wraps_a_behaviour_and_replaces_inserts_and_removes_phases() {
    let workshop = Workshop::duel();
    let changes = "local bosses = require('core.lib.bosses')
        require('core.lib.behaviours'):change('core:attack', function(attack)
          local propose = attack.propose
          attack.propose = function(battle, ...) return battle:turn() > 1 and propose(battle, ...) end
        end)
        bosses:change_phase('duel:warden', 'cracked', function() return {} end)
        bosses:change_phase('duel:warden', 'tolling', function(tolling)
          return { tolling, { id = 'sulking', behaviours = {}, ends_when = function() return false end } }
        end)";
    workshop.add_mod("addon", &["duel"], &[("scripts/changes.lua", changes)]);
    let mut driver = workshop.drive("duel --mod addon");
    let phases = "require('core.lib.list').map(require('core.lib.bosses'):get('duel:warden').phases, function(p) return p.id end)";
    assert_eq!(driver.eval(phases), json!(["tolling", "sulking", "shattered"]));
    assert_eq!(driver.give("wait")["events"], json!([]));
    assert_eq!(driver.give("wait")["events"][0]["type"], "duel:hurt");
}

#[test]
fn a_broken_record_brings_no_errors_from_the_scripts_of_the_game_that_reads_it() {
    for slip in [r#"extends: "emblem:steel_lanc""#, r#"extends: "emblem:steel_lance", type: "emblem:swrd""#] {
        let workshop = Workshop::new();
        let weapons = format!(r#"(kind: "emblem:weapon", define: {{ "ice": ({slip}, name: "Ice") }})"#);
        workshop.add_mod("frost", &["emblem"], &[("data/a.ron", &weapons)]);
        let errors = workshop.run("check frost").stderr;
        assert!(errors.matches("error:").count() == 1 && errors.contains("frost/data/a.ron:1"), "{errors}");
    }
}
