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
        "lost": (),
    })"#;
    workshop.write("frost/data/runes.ron", runes);
    let reader = r#"local rl = require("riftloom")
        return function(n) return rl.get("frost:rune", n and "frost:tier_" .. n or "frost:first") end"#;
    workshop.write("frost/lib/reader.lua", reader);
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
