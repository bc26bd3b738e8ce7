use mlua::Lua;

use crate::script::budget::{self, Budget};

/// A map of 4 by 3: a wall at cell 6, a forest at cell 2.
const PRELUDE: &str = r##"
    local grid = ...
    local size = { width = 5, height = 5 }
    local map = grid.new({
        width = 4, height = 3,
        tiles = { ".", "f", ".", ".", ".", "#", ".", ".", ".", ".", ".", "." },
        costs = { ["."] = 1, f = 3 }, opaque = { ["#"] = true },
    })
    local function show(list) return table.concat(list, " ") end
    local function area(origin, shape) return show(grid.area(size, origin, shape)) end
"##;

fn run(code: &str) -> mlua::Result<String> {
    let lua = Lua::new();
    let module = super::module(&lua)?;
    lua.load(format!("{PRELUDE} {code}")).call(module)
}

#[test]
fn each_function_answers_as_annotated() {
    for (code, expected) in [
        ("return show((map:reach({ from = 1, budget = 3 })))", "1 5 9 2 10"),
        (
            "local _, c = map:reach({ from = 1, budget = 3, occupied = { 1, 5 }, with_costs = true }) return c[1] .. c[9] .. tostring(c[5])",
            "02nil",
        ),
        ("return show((map:reach({ from = 1, budget = 3, blocked = { 1, 5 } })))", "1 2"),
        ("local p, c = map:path({ from = 1, to = 4, blocked = { 4 } }) return show(p) .. ':' .. c", "2 3 4:5"),
        ("local p, c = map:path({ from = 1, to = 1 }) return show(p) .. ':' .. c", ":0"),
        (
            "return tostring((map:path({ from = 1, to = 6 }))) .. tostring((map:path({ from = 1, to = 4, budget = 4 })))",
            "nilnil",
        ),
        ("local d = map:distances({ to = { 6 }, blocked = { 5 } }) return show({ d[6], d[5], d[1], d[9] })", "0 1 4 2"),
        ("return tostring(map:distances({ to = { 1 } })[6])", "nil"),
        (
            "local w = { from = 1, budget = 0, min_range = 2, max_range = 2 } local l, n = map:threat({ w, w }) return show(l) .. ':' .. n[6]",
            "3 6 9:2",
        ),
        ("return show(map:sight(5, 2))", "1 2 5 6 9 10"),
        ("return tostring(map:sees(5, 7)) .. tostring(map:sees(5, 6))", "falsetrue"),
        (
            "local r = grid.new({ width = 4, height = 1, tiles = { 1, 0, 1, 1 }, costs = { 1 } }):regions() return show(r[1]) .. ':' .. show(r[2])",
            "3 4:1",
        ),
        ("return show((grid.new({ width = 3, height = 3, diagonal = true }):path({ from = 1, to = 9 })))", "5 9"),
        ("return area(13, { type = 'diamond', radius = 1 })", "8 12 13 14 18"),
        ("return area(1, { type = 'square', radius = 2, min_radius = 2 })", "3 8 11 12 13"),
        ("return area(1, { type = 'circle', radius = 3, min_radius = 3 })", "4 8 12 13 16"),
        ("return area(13, { type = 'rectangle', width = 2, height = 3 })", "8 9 13 14 18 19"),
        ("return area(13, { type = 'line', length = 9, dx = -1, dy = -1 })", "13 7 1"),
        ("return area(13, { type = 'cone', length = 2, dx = 1 })", "9 13 14 19"),
        ("return area(13, { type = 'cone', length = 2, dx = 1, dy = -1 })", "8 9 13 14"),
        ("return area(13, { type = 'cone', length = 0, dx = 1 })", ""),
        ("return area({ 2, 1, 25 }, { type = 'diamond', radius = 1, min_radius = 1 })", "1 2 3 6 7 20 24"),
        (
            "local l = { 9, 9, 9, a = 1 } map:reach({ from = 1, budget = 1 }, l) return show(l) .. tostring(l.a)",
            "1 5nil",
        ),
        ("local d = { [6] = 1 } return tostring(map:distances({ to = { 1 } }, d) == d and not d[6] and d[9])", "2"),
        ("local l = { 1, 5 } grid.area(size, l, { type = 'square', radius = 0 }, l) return show(l)", "1 5"),
        ("return show(grid.line(size, 1, 10))", "2 8 9 10"),
    ] {
        assert_eq!(run(code).unwrap(), expected, "{code}");
    }
}

#[test]
fn bad_arguments_and_huge_requests_are_named() {
    for (code, expected) in [
        ("grid.new({ width = 257, height = 256 })", "grid.new: a grid of 257 by 256 is over the limit of 65536 cells"),
        ("grid.new({ width = 1e12, height = 1 })", "`width` must be a whole number from 1 to 65536"),
        ("grid.new({ width = 2, height = 1, tiles = { 1 } })", "`tiles` has 1 items, but the grid has 2 cells"),
        ("grid.new({ width = 1, height = 1, tiles = { {} } })", "`tiles[1]` must be a string or a whole number"),
        ("grid.new({ width = 1, height = 1, tiles = { 'a' }, costs = { a = 0 } })", "`costs[\"a\"]` must be a whole"),
        ("map:reach()", "Grid:reach: `query` must be a table, not nil"),
        ("map.reach({ from = 1 })", "Grid:reach: a grid's methods are called with a colon"),
        ("getmetatable(map).__index.reach = nil", "readonly"),
        ("area({ 1, 26 }, { type = 'diamond', radius = 1 })", "`origin[2]` must be a cell from 1 to 25, not 26"),
        ("map:reach({ from = 1 }, true)", "`into` must be a table, not true"),
        ("map:reach({ from = 1 }, table.freeze({}))", "readonly"),
        ("map:reach({ from = 13 })", "`from` must be a cell from 1 to 12, not 13"),
        ("map:reach({ from = 1.5 })", "not 1.5"),
        ("map:reach({ from = '1' })", "not \"1\""),
        ("map:reach({ from = 1, budget = 0 / 0 })", "`budget` must be a whole number from 0 up, not NaN"),
        ("map:reach({ from = 1, blocked = { 2, 0 } })", "`blocked[2]` must be a cell"),
        ("map:reach({ from = 1, blocked = { [7] = true } })", "`blocked` must be a list without gaps"),
        ("map:distances({ to = 3 })", "`to` must be a list, not 3"),
        ("map:sight(1, 257)", "`radius` must be a whole number from 0 to 256"),
        ("area(1, { type = 'diamnod', radius = 1 })", "did you mean \"diamond\"?"),
        ("area(1, { type = 'line', length = 2 })", "needs a direction"),
        (
            "grid.new({ width = 256, height = 256 }):threat({ { from = 1, min_range = 1, max_range = 256 } })",
            "too much",
        ),
        ("grid.new = nil", "readonly"),
    ] {
        let error = run(code).unwrap_err().to_string();
        assert!(error.contains(expected), "{code}: {error}");
    }
}

#[test]
fn work_is_charged_by_size() {
    let charged = |code| {
        budget::refill(Budget::CALL);
        run(code).unwrap();
        Budget::CALL.0 - budget::left().0
    };
    let built = charged("grid.new({ width = 100, height = 100 }) return ''");
    let searched = charged("grid.new({ width = 100, height = 100 }):reach({ from = 1 }) return ''");
    assert!((10_000..11_000).contains(&built) && (10_000..12_000).contains(&(searched - built)));
}
