//! What a mod's script can and cannot do, tried from inside a mod.

use serde_json::{Value, json};

use crate::support::{Workshop, assert_diagnostic, assert_has};

/// What an expression gives in a mod's command.
fn value_of(expression: &str) -> Value {
    let workshop = Workshop::toy_command(&format!("data.value = {expression}"));
    let mut driver = workshop.drive("toy");
    driver.give("go");
    driver.eval("data.value")
}

/// The command fails on its line 3, changes nothing, and play goes on.
#[track_caller]
fn assert_fails(body: &str, parts: &[&str]) {
    let workshop = Workshop::toy_command(&format!("data.count = 50 {body}"));
    let mut driver = workshop.drive("toy");
    assert_diagnostic(&driver.failure("go"), "toy/lib/rules.lua:3", parts);
    driver.give("add");
    assert_eq!(driver.eval("data.count"), 1);
}

#[test]
fn nothing_reaches_outside_or_varies_between_processes() {
    let names = "os io debug coroutine buffer vector loadstring load dofile getfenv setfenv collectgarbage gcinfo \
                 newproxy _G math.random math.randomseed table.foreach string.dump";
    let types: Vec<String> = names.split_whitespace().map(|name| format!("type({name})")).collect();
    assert_eq!(value_of(&format!("{{ {} }}", types.join(", "))), json!(vec!["nil"; types.len()]));
    assert_eq!(
        value_of("{ tostring({}), tostring(print), ('%*'):format({}), `{ {} }` }"),
        json!(["table", "function", "table", "table"])
    );
}

#[test]
fn habits_from_ordinary_lua_get_advice() {
    assert_fails("math.random(6)", &["game:dice"]);
    assert_fails("local now = os.time()", &["no clock"]);
    assert_fails("setmetatable({}, { __mode = 'k' })", &["weak tables"]);
    assert_fails("rl.text('toy:name')", &["rules keep the key"]);
}

#[test]
fn every_way_of_walking_a_table_is_in_order() {
    for subject in ["pairs(t)", "t", "next, t", "(function() return t end)()"] {
        let walk = format!(
            "(function() local t, keys = {{ pear = 1, fig = 1, apple = 1, quince = 1, [10] = 1, [2] = 1 }}, {{}} \
             for key in {subject} do keys[#keys + 1] = key end return keys end)()"
        );
        assert_eq!(value_of(&walk), json!([2, 10, "apple", "fig", "pear", "quince"]), "{subject}");
    }
    assert_fails("for _ in pairs({ [{}] = 1 }) do end", &["no fixed order"]);
}

#[test]
fn a_lua_error_has_a_traceback() {
    assert_fails("local unit = nil; data.x = unit.hp", &["attempt to index nil with 'hp'", "toy/lib/rules.lua:3"]);
    assert_fails("error({})", &["raised a table"]);
    assert_fails("rl.get('toy:nothing', 'toy:x')", &["there is no kind `toy:nothing`"]);
}

#[test]
fn endless_work_is_stopped() {
    for body in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "(('a'):rep(40)):find(('a*'):rep(40) .. 'b')",
        "while true do local _ = ('x'):rep(1e5) end",
        "local s = ('x'):rep(1e5) while true do local _ = s .. 'y' end",
        "local t = table.create(1e6, 1) while true do table.insert(t, 1, 1) table.remove(t, 1) end",
        "local t = table.create(1e6, 1) while true do table.find(t, 2) end",
        "table.move({}, 1, 2e9, 2)",
        "while true do pcall(rl.list, 'toy:no_such_kind') end",
        "local s = ('a'):rep(4e6) s:find(('a'):rep(2e6) .. 'b', 1, true)",
        "local g = require('riftloom.grid').new({ width = 200, height = 200 }) while true do g:regions() end",
    ] {
        assert_fails(&format!(";{body}"), &["budget of steps"]);
    }
}

#[test]
fn functions_that_luau_builds_in_pay_by_size_too() {
    for call in ["tonumber(text)", "unpack(list)", "table.unpack(list)"] {
        let setup = "local text, list = ('x'):rep(40000), table.create(4000, 1)";
        assert_fails(&format!("{setup} for _ = 1, 1e5 do local _ = select('#', {call}) end"), &["budget of steps"]);
    }
}

#[test]
fn an_id_that_names_nothing_is_laid_to_the_one_script_that_spells_it() {
    let workshop = Workshop::toy(
        "local hook = rl.hook('toy:scene') scene.commands.go = { apply = function(game) game:push(hook:fold('')) end }",
    );
    let listener = "require('riftloom').on('toy:scene', function()\nreturn 'toy:nowhere'\nend)";
    workshop.add_mod("addon", &["toy"], &[("scripts/a.lua", listener)]);
    let failure = workshop.drive("toy --mod addon").failure("go");
    assert_diagnostic(&failure, "addon/scripts/a.lua:2", &["`toy:nowhere`", "toy/lib/rules.lua"]);
}

#[test]
fn runaway_recursion_is_stopped() {
    assert_fails("local function dive() return 1 + dive() end dive()", &["stack overflow"]);
    assert_fails(
        "local t = setmetatable({}, { __index = function(t, k) return t[k] end }) print(t.x)",
        &["stack overflow"],
    );
}

#[test]
fn runaway_memory_is_stopped_even_inside_pcall() {
    let hog = "local all, part = {}, ('x'):rep(1e6) for i = 1, 1e9 do all[i] = part .. i end";
    assert_fails(hog, &["512 MiB"]);
    assert_fails(&format!("pcall(function() {hog} end)"), &["512 MiB"]);
}

#[test]
fn runaway_events_and_grids_are_refused() {
    assert_fails("while true do game:emit({ type = 'toy:noise' }) end", &["more than 20000 events"]);
    assert_fails("require('riftloom.grid').new({ width = 1e5, height = 1e5 })", &["65"]);
}

#[test]
fn a_loop_is_blamed_on_the_mod_that_loops_and_not_on_what_it_calls() {
    assert_fails(
        "local sum = require('core.lib.list').sum local t = table.create(500, 1) while true do sum(t, math.abs) end",
        &["budget"],
    );
}

#[test]
fn a_failing_listener_is_blamed_and_not_the_mod_that_fired_the_hook() {
    let workshop =
        Workshop::toy("local hook = rl.hook('toy:went') scene.commands.go = { apply = function() hook:fire() end }");
    workshop.add_mod(
        "addon",
        &["toy"],
        &[("scripts/a.lua", "require('riftloom').on('toy:went', function()\nerror('boom')\nend)")],
    );
    assert_diagnostic(
        &workshop.drive("toy --mod addon").failure("go"),
        "addon/scripts/a.lua:2",
        &["boom", "toy/lib/rules.lua:2"],
    );
}

#[test]
fn hooks_run_by_order_and_then_by_load_order() {
    let workshop = Workshop::toy(
        "local hook = rl.hook('toy:word') rl.on('toy:word', function(word) return word .. 'b' end)
         scene.commands.go = { apply = function(_, data) data.word = hook:fold('') end }",
    );
    let listeners = "local rl = require('riftloom')
        rl.on('toy:word', function(word) return word .. 'd' end, { order = 1 })
        rl.on('toy:word', function(word) return word .. 'c' end)
        rl.on('toy:word', function() end)
        rl.on('toy:word', function(word) return word .. 'a' end, { order = -1 })";
    workshop.add_mod("addon", &["toy"], &[("scripts/a.lua", listeners)]);
    let mut driver = workshop.drive("toy --mod addon");
    driver.give("go");
    assert_eq!(driver.eval("data.word"), "abcd");
}

#[test]
fn a_hook_within_a_scope_reaches_listeners_that_are_added_later() {
    let workshop = Workshop::toy(
        "local hook = rl.hook('toy:word') local indoors = hook:within('toy:in')
         rl.on('toy:word', function(word) return word .. 'c' end, { scope = 'toy:in' })
         rl.on('toy:word', function(word) return word .. 'b' end, { scope = 'toy:out', order = -1 })
         rl.on('toy:word', function(word) return word .. 'a' end, { order = -2 })
         scene.commands.go = { apply = function(_, data)
           data.words = { hook:fold(''), indoors:fold(''), hook:within('toy:out'):fold('') }
         end }",
    );
    let mut driver = workshop.drive("toy");
    driver.give("go");
    assert_eq!(driver.eval("table.concat(data.words, ' ')"), "a ac ab");
}

#[test]
fn hooks_that_trigger_each_other_list_the_chain() {
    let workshop = Workshop::toy(
        "local ping, pong = rl.hook('toy:ping'), rl.hook('toy:pong')
         rl.on('toy:ping', function() pong:fire() end)
         rl.on('toy:pong', function() ping:fire() end)
         scene.commands.go = { apply = function() ping:fire() end }",
    );
    let chain = "toy:ping (toy/lib/rules.lua:3) -> toy:pong (toy/lib/rules.lua:4) -> toy:ping (toy/lib/rules.lua:3)";
    assert_diagnostic(&workshop.drive("toy").failure("go"), "toy/lib/rules.lua:4", &[chain]);
}

#[test]
fn writes_to_globals_libraries_and_modules_name_the_key() {
    assert_fails("score = 1", &["the global `score`"]);
    assert_fails("require = nil", &["the global `require`"]);
    assert_fails("math.floor = nil", &["`math.floor`"]);
    assert_fails("math.pi=data.count==1", &["`math.pi`"]);
    assert_fails("math.pi += 1", &["`math.pi`"]);
    assert_fails("require('core.lib.list').map = 1", &[".map`", "read-only"]);
    assert_fails("game.setup.seed = 2", &["`game.setup.seed`"]);
    assert_fails("rl.on('core:turn_opened', print)", &["only while mods load"]);
}

#[test]
fn content_is_frozen_all_the_way_down() {
    let workshop = Workshop::duel();
    let lua = "local rat = rl.get('duel:beast', 'duel:rat') rat.mind.behaviours[1].id = 'x'";
    let reply = workshop.drive("duel").send(json!({ "op": "eval", "lua": lua }));
    assert_has(reply["error"].as_str().unwrap(), &["cannot change `rat.mind.behaviours[1].id`"]);
}

#[test]
fn each_stream_of_dice_depends_only_on_the_seed_and_its_name() {
    let workshop = Workshop::toy("");
    let roll = "{ game:dice('toy:a'):roll(1, 1e9), game:dice('toy:a'):roll(1, 1e9) }";
    let alone = workshop.drive("toy --seed 5").eval(roll);
    let mut driver = workshop.drive("toy --seed 5");
    assert_ne!(driver.eval(&roll.replace("toy:a", "toy:b")), alone);
    assert_eq!(driver.eval(roll), alone);
    assert_ne!(workshop.drive("toy --seed 6").eval(roll), alone);
    // Saves and recordings depend on these never changing.
    assert_eq!(alone, json!([712589999, 985616807]));
}

#[test]
fn a_mods_text_cannot_carry_terminal_escapes() {
    let workshop = Workshop::new();
    workshop.add_mod("rude", &[], &[("scripts/a.lua", "print('\\27[2Jhello') error('\\27]0;title\\7')")]);
    let output = workshop.run("check rude");
    assert_has(&output.stderr, &["hello", "title"]);
    assert!(!output.stderr.contains(['\u{1b}', '\u{7}']));
}
