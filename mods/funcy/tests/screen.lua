local input = require("funcy.lib.screen.input")
local layout = require("funcy.lib.screen.layout")
local list = require("core.lib.list")
local rl = require("riftloom")
local support = require("funcy.tests.support")
local t = require("riftloom.test")

local holds = support.holds

local function has_key(widget, key)
  return list.find(widget.keys or {}, function(name)
    return list.contains(name:find(":") and rl.get("riftloom:control", name).keys or { name }, key)
  end)
end

local function hints(widget, found)
  if widget and widget.hint then table.insert(found, widget.hint.id) end
  for _, child in ipairs(widget and (widget.children or widget) or {}) do
    hints(child, found)
  end
  return found
end

local function bound(widget, key)
  if not widget then return nil end
  if not widget.disabled and has_key(widget, key) then return widget end
  for _, child in ipairs(widget.children or widget) do
    local found = bound(child, key)
    if found then return found end
  end
  return nil
end

-- Presses keys as a front end would: a dialog takes them all.
local function press(field, ui, ...)
  for _, key in ipairs({ ... }) do
    local tree = layout.draw(field:floor(), ui)
    local widget = bound(tree[3] or tree[2] or tree[1], key) or error("nothing is bound to " .. key)
    local command = widget.command or input.handle(field:floor(), ui, widget.action)
    if command then field.run:submit(command) end
  end
end

t.case("WASD move, f picks up, e searches and v turns the field of view off", function()
  local field, ui = support.field(), {}
  field:lay("bomb", 4, 4)
  press(field, ui, "w", "d", "s", "f", "a", "a", "e", ".", "v")
  t.equal({ field:at(), field:slot("bomb"), field:turns(), field:data().journey.unveiled }, { { 2, 4 }, 4, 8, true })
end)

t.case("i, r, k, m and ? open their screens and take no turn", function()
  local field, ui = support.field(), {}
  for key, panel in pairs({ i = "pack", r = "stats", k = "skills", m = "history", ["?"] = "help" }) do
    press(field, ui, key)
    t.equal(ui.panel, panel)
    press(field, ui, "escape")
    field.run:input({ type = "open", panel = panel })
    t.contains(field.run:screen(), "Close")
  end
  t.equal({ ui.panel == nil, field:turns() }, { true, 0 })
end)

t.case("d drops only within the pack, t throws, and q asks first", function()
  local field, ui = support.field(), {}
  press(field, ui, "i", "s", "d")
  t.equal({ field:slot("padded_vest") == nil, field:at() }, { true, { 3, 4 } })
  press(field, ui, "t", "w", "enter", "d")
  t.equal({ field:data().items[tostring(field:cell(9, 4))].id, field:at() }, { "funcy:dagger", { 3, 4 } })
  press(field, ui, "q")
  t.equal(field.run.game:outcome(), nil)
  press(field, ui, "y")
  t.equal(field:data().score.outcome, "quit")
end)

t.case("Tab moves the pack's selection, as the arrows do", function()
  local field, ui = support.field(), {}
  press(field, ui, "i", "tab", "tab", "shift+tab", "d")
  t.equal({ field:slot("padded_vest") == nil, field:slot("dagger") }, { true, 1 })
end)

t.case("a shop has the log, and stays under a question, whose keys come first", function()
  local field = support.shop(100)
  field:give("luck_ring", { unknown = true })
  field:act("service", { id = "funcy:identify" })
  local shop = layout.draw(field:floor(), {})[2][1]
  t.equal(shop[#shop].type, "log")
  press(field, {}, "1")
  t.equal({ field:data().journey.known["funcy:luck_ring"], field:data().shop.open }, { true, true })
end)

t.case("each monster, boss and theme has a sprite of its own, and monsters and item categories a glyph", function()
  local seen = {}
  local function claim(look, owner)
    t.equal(seen[look], nil, owner .. " shares " .. look)
    seen[look] = owner
  end
  for _, record in ipairs(rl.list("funcy:monster")) do
    if record.weight > 0 then
      claim(record.sprite, record.id)
      claim(record.glyph, record.id)
    end
  end
  for _, category in ipairs(rl.list("funcy:category")) do
    claim(category.glyph, category.id)
  end
  for _, theme in ipairs(rl.list("funcy:theme")) do
    claim(theme.wall.sprites[1], theme.id)
    claim(theme.floor.sprites[1], theme.id)
  end
  for _, item in ipairs(rl.list("funcy:item")) do
    t.equal(seen[item.sprite] or item.category, item.category, item.id)
    seen[item.sprite] = item.category
  end
end)

t.case("every item can be described, known or not", function()
  for _, record in ipairs(rl.list("funcy:item")) do
    local field = support.field({ "@." })
    field.run:input({ type = "open", panel = "pack" })
    field.run:input({ type = "pick", slot = field:give(record.id:sub(7)) })
    t.equal(field.run:screen():match("{%a+}"), nil, record.id)
  end
end)

t.case("pointing at a monster shows its figures and the odds", function()
  local field = support.field()
  field:dummy("rat", 5, 4)
  field:dummy("skeleton", 6, 4)
  field.run:input({ type = "hover", cell = field:cell(6, 4) })
  t.contains(field.run:screen(), "You deal 4 (88%)")
end)

t.case("a whole floor is drawn as one board, and what is on a cell is found by its key", function()
  local field = support.generated(8, 1)
  field:act("unveil")
  local board = require("funcy.lib.screen.board").draw(field:floor(), {})
  t.equal({ board.columns, board.rows, #board.tiles }, { 60, 22, 1320 })
  for _, things in ipairs({ field:data().traps, field:data().items, field:data().fixtures }) do
    for at, thing in pairs(things) do
      t.equal(at, tostring(thing.cell))
    end
  end
end)

t.case("a wall shows its face only above open ground that has been seen, and a secret door does the same", function()
  local field = support.field({ "#S#+", ".@..", "####" })
  local board = require("funcy.lib.screen.board").draw(field:floor(), {})
  local function sprites(x, y)
    return board.legend[board.tiles[field:cell(x, y)]].sprites
  end
  local wall = rl.get("funcy:theme", "funcy:catacombs").wall
  t.equal({ sprites(1, 1), sprites(2, 1), sprites(2, 3) }, { wall.faces, wall.faces, wall.sprites })
end)

t.case("each boss has a portrait of its own, and has the card even when another foe is nearer", function()
  local seen = {}
  for _, theme in ipairs(rl.list("funcy:theme")) do
    local boss = rl.get("funcy:monster", theme.bosses[1])
    holds(boss.portrait and not seen[boss.portrait], boss.id)
    seen[boss.portrait] = true
  end
  local field = support.field()
  field:dummy("rat", 4, 4)
  field:dummy("bone_warden", 8, 4)
  field.run:input({ type = "hover", cell = field:cell(1, 1) })
  t.contains(field.run:screen(), "44/44 HP · ATK 6 · DEF 1")
end)

t.case("the list of finds has what was seen, a mimic's disguise included, and nothing else", function()
  local field = support.field({ "@....#.." })
  field:lay("bomb", 3)
  field:lay("pickaxe", 8)
  local mimic = field:dummy("mimic", 5)
  local card = require("funcy.lib.screen.inspect").draw(field:floor(), {})
  local cells = list.map(card.children[#card.children].children, function(row)
    return row.action.cell
  end)
  t.equal(cells, { field:cell(3), mimic.cell })
end)

t.case("a click on a foe that stands on a known trap closes with it", function()
  local field = support.field({ "@...." })
  local rat = field:dummy("rat", 4)
  field:trap("spikes", 4, 1, true)
  field.run:input({ type = "press", cell = rat.cell })
  t.equal(field:distance(rat), 2)
end)

t.case("the camera leans towards a foe at the edge of sight, but not towards a hidden one", function()
  local field = support.field({ "@", ".", ".", ".", ".", ".", ".", ".", "." })
  local function camera()
    return require("funcy.lib.screen.board").draw(field:floor(), {}).camera.cell
  end
  field:dummy("mimic", 1, 9)
  t.equal(camera(), field:cell(1, 1))
  field:dummy("rat", 1, 8)
  t.equal(camera(), field:cell(1, 3))
end)

t.case("each hint is there only while it matters", function()
  local field = support.field({ "@......." })
  local function shown()
    return hints(layout.draw(field:floor(), {}), {})
  end
  t.equal(shown(), { "funcy:move" })
  field:wait(10)
  t.equal(shown(), {})
  field:lay("blink_scroll", 1)
  t.equal(shown(), { "funcy:underfoot" })
  field:act("interact")
  t.equal(shown(), { "funcy:unknown" })
  field:dummy("rat", 4)
  t.equal(shown()[1], "funcy:fight")
  field:hero().hp = 15
  t.equal(shown(), { "funcy:heal" })
end)

t.case("a click travels round known traps and across ice", function()
  local field = support.field({ "@..--..", "......." })
  field:trap("spikes", 2, 1, true)
  field.run:input({ type = "press", cell = field:cell(7, 1) })
  t.equal({ field:at(), field:hero().hp }, { { 7, 1 }, 30 })
  t.equal(field:refusal("travel", { to = 99999 }), "funcy:no_way")
end)

t.case("exploring picks up loot, and stops when a monster comes into view", function()
  local field = support.field({ "@...+......................>" })
  field:lay("bomb", 3)
  local rat = field:dummy("rat", 24)
  field:act("explore")
  t.equal(
    { field:slot("bomb") ~= nil, field:distance(rat), field:refusal("explore") },
    { true, 8, "funcy:foe_in_view" }
  )
  field:act("travel", { to = rat.cell })
  t.equal(field:distance(rat), 7)
end)

t.case("exploring stops at a trap that goes off, and ends when all is seen", function()
  local field = support.field({ "@...............>" })
  field:trap("spikes", 3)
  field:act("explore")
  t.equal(field:at()[1], 3)
  field:act("explore")
  holds(field:data().seen:find(">") and field:refusal("explore") == "funcy:explored")
end)

t.case("resting lasts until there is nothing left to mend", function()
  local field = support.field()
  t.equal(field:refusal("rest"), "funcy:no_need_to_rest")
  field:wear("regeneration_ring")
  field:hero().hp = 27
  field:act("rest")
  t.equal({ field:hero().hp, field:turns() }, { 30, 30 })
end)
