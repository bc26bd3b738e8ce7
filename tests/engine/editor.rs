//! `types`, `sources`, `reference`, and the warnings of `check`.

use std::process::Command;

use crate::support::{Workshop, assert_diagnostic, assert_has};

const RUNE: &str = r#"{ "description": "A <b>carved</b> sign.", "type": "object", "properties": {
  "power": { "description": "How bright it is.", "type": "integer", "minimum": 0, "default": 1 },
  "next": { "type": "string", "x-ref": "rune" },
  "inner": { "$ref": "rune.schema.json" } } }"#;

const SUMS: &str = r#"local rl = require("riftloom")
local sums = {}

---`function(rune)`: it was carved.
sums.carved = rl.hook("frost:carved")

---Doubles a number.
---@param amount integer What to double.
---@return integer
function sums.double(amount)
  return amount * 2
end

return sums
"#;

fn frost(depends: &str) -> Workshop {
    let workshop = Workshop::new();
    workshop.add_mod("frost", &[depends], &[("schemas/rune.schema.json", RUNE), ("lib/sums.lua", SUMS)]);
    workshop
}

#[test]
fn types_cover_kinds_and_dependencies_and_keep_the_modders_files() {
    let workshop = frost("core");
    workshop.write("frost/data/broken.ron", "(kind: ");
    workshop.run("types frost").ok();
    let kinds = workshop.read("frost/.riftloom/lua/riftloom/kinds.lua");
    assert_has(kinds, &["---@class frost.rune: Record", "power integer # How bright it is.", "inner? frost.rune"]);
    assert_has(workshop.read("frost/.riftloom/lua/riftloom.lua"), &[r#"fun(kind: "frost:rune"): frost.rune[]"#]);
    assert_has(workshop.read("frost/.riftloom/mods/core/lib/list.lua"), &["function list.map"]);
    assert_has(workshop.read("frost/.luarc.json"), &["\".riftloom/lua\""]);

    workshop.write("frost/.luarc.json", "{}");
    workshop.write("frost/.riftloom/mods/gone/lib/old.lua", "");
    workshop.run("types frost").ok();
    assert_eq!(workshop.read("frost/.luarc.json"), "{}");
    assert!(!workshop.path("frost/.riftloom/mods/gone").exists());

    workshop.write("mine/mods/work.lua", "mine");
    assert_has(workshop.run("types frost --out mine").stderr, &["did not write it"]);
    assert_eq!(workshop.read("mine/mods/work.lua"), "mine");
}

#[test]
#[ignore = "needs lua-language-server"]
fn lua_language_server_checks_a_strangers_mod() {
    let workshop = frost("emblem");
    let script = r#"local rl = require("riftloom")
local weapon = rl.get("emblem:weapon", "emblem:iron_sword")
print(weapon.might + weapon.range.max, weapon.id, rl.get(tostring(1), "any").thing)
print(weapon.mihgt)
print(rl.list("frost:rune")[1].powre)
print(rl.records("emblem:weapon")["emblem:iron_sword"].range.mxa)
print(require("core.lib.list").contains({}))
print(require("frost.lib.sums").double(weapon.name))
"#;
    workshop.write("frost/tools/slips.lua", script);
    workshop.run("types frost").ok();
    let mut command = Command::new("lua-language-server");
    command
        .args(["--check", ".", "--checklevel", "Warning", "--logpath", "../log"])
        .current_dir(workshop.path("frost"));
    let report = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert_has(
        report,
        &["`mihgt`", "`powre`", "`mxa`", "missing-parameter", "param-type-mismatch", ", 5 problems found"],
    );
}

#[test]
fn sources_are_written_out_but_never_over_an_edit() {
    let workshop = Workshop::new();
    workshop.run("sources all").ok();
    workshop.run("sources all").ok();
    assert_eq!(workshop.read("all/core/mod.ron"), include_str!("../../mods/core/mod.ron"));
    workshop.write("all/core/mod.ron", "mine");
    assert_eq!((workshop.run("sources all").status, workshop.read("all/core/mod.ron")), (1, "mine".into()));
}

#[test]
fn the_reference_serves_a_strangers_mod() {
    let workshop = frost("core");
    workshop.run("reference frost --out pages").ok();
    let power = "| `power` | integer from 0 | `1` | How bright it is. |";
    let hook = "| `frost:carved` | `function(rune)`: it was carved. |";
    assert_has(workshop.read("pages/frost.md"), &["### `frost:rune`", "A &lt;b>carved", power, hook]);
    assert_has(workshop.read("pages/frost-lua.md"), &["`sums.double(amount)`", "| `amount` | `integer` | What to"]);
    assert_has(workshop.read("pages/core.md"), &["### `core:behaviour`", "| `core:attack` |", "`core:phase_entered`"]);
    assert_has(workshop.read("pages/riftloom-lua.md"), &["`rl.get(kind, id)`", "`ButtonWidget: WidgetBase`"]);
}

#[test]
fn check_warns_of_a_record_that_nothing_reaches() {
    let workshop = frost("core");
    let runes = r#"(kind: "rune", define: {
        "first": (next: "second"), "second": (extends: "parent"), "parent": (), "tier_1": (),
        "lost": (next: "lost"),
    })"#;
    workshop.write("frost/data/runes.ron", runes);
    let reader = r#"local rl = require("riftloom")
        return function(n) return rl.get("frost:rune", n and "frost:tier_" .. n or "frost:first") end"#;
    workshop.write("frost/lib/reader.lua", reader);
    workshop.write("frost/tests/lost.lua", r#"return "frost:lost""#);
    let found = workshop.check("frost");
    assert_eq!(found.len(), 1, "{found:#?}");
    assert_diagnostic(&found[0], "frost/data/runes.ron:3", &["nothing can reach the rune `frost:lost`"]);

    workshop.write("frost/lib/all.lua", r#"return require("riftloom").list("frost:rune")"#);
    assert!(workshop.check("frost").is_empty());
}

#[test]
fn check_warns_of_missing_sprites_and_locale_keys_in_lua() {
    let workshop = frost("core");
    workshop.write("frost/locale/en.ron", r#"{ "greeting": "Hello" }"#);
    let view = r#"local rl = require("riftloom") return function(name) return {
        { text = rl.text("frost:greting") },
        { sprite = "riftloom:lgoo" },
        { text = rl.text("frost:greeting"), sprite = "riftloom:logo" }, -- rl.text("frost:comment")
        { text = rl.text("frost:by_" .. name), sprite = "frost:" .. name }, { sprite = "absent:icon" },
    } end"#;
    workshop.write("frost/lib/view.lua", view);
    let found = workshop.check("frost");
    assert_eq!(found.len(), 2, "{found:#?}");
    assert_diagnostic(&found[0], "frost/lib/view.lua:2", &["no locale key", "did you mean `frost:greeting`"]);
    assert_diagnostic(&found[1], "frost/lib/view.lua:3", &["no sprite", "did you mean `riftloom:logo`"]);
}

#[test]
fn check_warns_of_an_event_a_scope_and_a_placeholder_that_nothing_gives() {
    let workshop = frost("core");
    let script = r#"local rl = require("riftloom")
        rl.present("frost:thawd", print)
        rl.on("core:turn_opened", print, { scope = "frost:batle" })
        rl.present("frost:thawed", print) rl.present("frost:hit_hard", print) rl.present("absent:thawed", print)
        return { ruleset = "frost:battle", text = "{drifts} of {dirfts}", run = function(game, memory, how)
          memory.drifts = game:emit({ type = "frost:thawed" }) or game:emit({ type = "frost:hit_" .. how })
        end }"#;
    workshop.write("frost/scripts/thaw.lua", script);
    let found = workshop.check("frost");
    assert_eq!(found.len(), 3, "{found:#?}");
    assert_diagnostic(&found[0], "frost/scripts/thaw.lua:2", &["no script emits", "did you mean `frost:thawed`"]);
    assert_diagnostic(&found[1], "frost/scripts/thaw.lua:3", &["scope", "did you mean `frost:battle`"]);
    assert_diagnostic(&found[2], "frost/scripts/thaw.lua:5", &["`{dirfts}`", "did you mean `drifts`"]);
}

#[test]
fn check_warns_of_scripts_that_nothing_names() {
    let workshop = Workshop::new();
    let unit = r#"(kind: "funcy:monster", define: {
        "ogre": (extends: "funcy:rat", mind: (behaviours: [(id: "used")])) })"#;
    let behaviours = r#"local behaviours = require("core.lib.behaviours")
        behaviours:define({ id = "frost:used", propose = function() end })
        behaviours:define({ id = "frost:in_phase", propose = function() end })
        behaviours:define({ id = "frost:idle", propose = function() end })"#;
    let boss = r#"require("core.lib.bosses"):define({ phases = { { id = "a", behaviours = { "frost:in_phase" } } } })"#;
    let node = r#"require("core.lib.nodes"):define({
        name = "Cairn", description = "Stones.", sprite = "core:nodes/rest", enter = function() end })"#;
    let files = [("data/ogre.ron", unit), ("scripts/moves.lua", behaviours), ("scripts/ogre.lua", boss)];
    workshop.add_mod("frost", &["funcy"], &files);
    workshop.write("frost/scripts/cairn.lua", node);
    let found = workshop.check("frost");
    assert_eq!(found.len(), 3, "{found:#?}");
    assert_diagnostic(&found[0], "frost/scripts/moves.lua:4", &["nothing can reach the behaviour `frost:idle`"]);
    assert_diagnostic(&found[1], "frost/scripts/ogre.lua:1", &["nothing can reach the boss `frost:ogre`"]);
    assert_diagnostic(&found[2], "frost/scripts/cairn.lua:1", &["nothing can reach the node `frost:cairn`"]);
}

#[test]
fn check_warns_of_a_misspelt_pool_on_either_side() {
    let workshop = Workshop::new();
    workshop.add_mod("frost", &["emblem"], &[]);
    let check = |pools: &str| {
        let event = format!(
            "require('core.lib.events'):define({{ name = 'A', text = 'B', choices = {{ {{ id = 'c', text = 'C' }} }},
            pools = {{ {pools} }} }})"
        );
        workshop.write("frost/scripts/well.lua", event);
        workshop.check("frost")
    };
    assert!(check("'emblem:events', 'tinker:events'").is_empty());
    for pool in ["emblem:evnets", "emblme:events", "events"] {
        let found = check(&format!("'{pool}'"));
        assert_eq!(found.len(), 1, "{found:#?}");
        assert_diagnostic(&found[0], "frost/scripts/well.lua:2", &["nothing draws from", "mean `emblem:events`"]);
    }
    assert_diagnostic(&check("")[0], "frost/scripts/well.lua:1", &["nothing can reach the event"]);

    let act = r#"(kind: "emblem:act", patch: { "emblem:act1": {
        "stops[core:event].params.pools": Set(["frost:tales"]) } })"#;
    workshop.write("frost/data/act.ron", act);
    assert!(check("'frost:tales'").is_empty());
    workshop.edit("frost/data/act.ron", "tales", "tails");
    let found = check("'frost:tales'");
    assert_diagnostic(&found[1], "frost/data/act.ron:2", &["no event has `frost:tails`", "mean `frost:tales`"]);
}

#[test]
fn check_warns_of_patches_that_conflict() {
    let workshop = Workshop::new();
    for (id, hp) in [("frail", 1), ("tough", 9)] {
        let patch = format!(r#"(kind: "funcy:monster", patch: {{ "funcy:rat": {{ "hp": Set({hp}) }} }})"#);
        workshop.add_mod(id, &["funcy"], &[("data/rat.ron", &patch)]);
    }
    let found = workshop.check("frail --mod tough");
    assert_eq!((found.len(), &found[0]["severity"]), (1, &"warning".into()));
    assert_diagnostic(&found[0], "tough/data/rat.ron:1", &["`frail` and `tough` set `hp`"]);
}

#[test]
fn no_bundled_mod_alone_raises_a_warning() {
    for id in ["core", "emblem@0.1.0", "emblem_rift", "emblem_void"] {
        assert_eq!(Workshop::new().check(id), [serde_json::Value::Null; 0], "{id}");
    }
}
