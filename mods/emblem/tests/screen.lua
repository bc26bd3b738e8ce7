local board = require("emblem.lib.screen.board")
local list = require("core.lib.list")
local rl = require("riftloom")
local support = require("emblem.tests.support")
local t = require("riftloom.test")

local function skirmish()
  return support.field({
    party = {
      { 1, weapons = { "iron_sword", "steel_sword" }, left = 9 },
      { 2, class = "cleric", weapons = { "heal" } },
    },
    enemies = { { 5, hp = 60, str = 0 } },
  })
end

local function press(field, ...)
  local events
  for _, cell in ipairs({ ... }) do
    events = field.run:input({ type = "press", cell = cell })
    field.run:screen()
  end
  return events
end

t.case("pressing a unit, a cell, a foe and the foe again strikes", function()
  local field = skirmish()
  press(field, 1, 4, 5)
  t.contains(field.run:screen(), "Damage")
  t.equal(field:unit(1).acted, nil)
  t.equal(#t.events(press(field, 5), "emblem:struck"), 2)
end)

t.case("pressing a foe within reach walks up to it first, and cancelling walks back", function()
  local field = skirmish()
  press(field, 1, 5)
  t.equal(field:unit(1).cell, 4)
  field.run:input({ type = "cancel" })
  field.run:input({ type = "cancel" })
  t.equal(field:unit(1).cell, 1)
end)

t.case("the forecast switches weapons", function()
  local field = skirmish()
  press(field, 1, 5)
  field.run:input({ type = "aim", command = field:command(1, "attack", { target = 3, weapon = 1 }) })
  t.contains(field.run:screen(), "60 → 45")
  field.run:input({ type = "aim", command = field:command(1, "attack", { target = 3, weapon = 2 }) })
  t.contains(field.run:screen(), "60 → 42")
end)

t.case("a healer that stays in place heals the ally that is pressed", function()
  local field = skirmish()
  press(field, 2, 2, 1)
  t.contains(field.run:screen(), "Restores 15 HP")
  field.run:input({ type = "confirm" })
  t.equal(field:unit(1).hp, 24)
end)

t.case("any cell can be inspected, with the danger zone on", function()
  local run = t.start({ scenario = "emblem:ford" })
  run:input({ type = "toggle_danger" })
  run:input({ type = "next_unit" })
  for cell = 1, #run:data().map.tiles do
    run:input({ type = "hover", cell = cell })
    t.contains(run:screen(), "Avoid")
  end
end)

t.case("the danger zone of a unit that holds its post is no wider than it will go", function()
  local function zone(tactic)
    local field = support.field({ party = { { 1 } }, enemies = { { 12, tactic = tactic } } })
    return board.draw(field:battle(), { danger = true }).marks[1].cells
  end
  t.equal(zone("hold_post"), { 10, 11, 12 })
  t.equal(zone("charge"), { 7, 8, 9, 10, 11, 12 })
end)

rl.on("emblem:landings", function(_, battle)
  local chute = battle.data.stores.chute
  return chute and { [chute.top] = chute.bottom }
end)

t.case("the danger zone follows any mod's landings", function()
  local field = support.field({ party = { { 1 } }, enemies = { { 12, tactic = "charge" } } })
  field:battle().data.stores.chute = { top = 10, bottom = 3 }
  t.equal(board.draw(field:battle(), { danger = true }).marks[1].cells, { 2, 4, 7, 8, 9, 10, 11, 12 })
end)

t.case("pointing at a foe forecasts the fight from where the unit would stand, and moves nobody", function()
  local field = skirmish()
  press(field, 1)
  field.run:input({ type = "hover", cell = 5 })
  t.contains(field.run:screen(), "60 → 42")
  t.equal(field:unit(1).cell, 1)
end)

t.case("the sides differ by their badges, and a chosen unit sees whom its weapon beats", function()
  local field = support.field({
    party = { { 1 } },
    enemies = {
      { 8, class = "fighter", weapons = { "iron_axe" } },
      { 9, class = "knight", weapons = { "iron_lance" } },
      { 10 },
    },
  })
  local function badges(ui)
    return list.map(board.draw(field:battle(), ui).pieces, function(piece)
      return (table.concat(piece.badges, " "):gsub("emblem:%a+/", ""))
    end)
  end
  t.equal(badges({}), { "", "axe", "lance", "sword" })
  t.equal(badges({ selected = field:unit(1).id, turn = 1 }), { "", "axe advantage", "lance disadvantage", "sword" })
end)

t.case("hints follow a unit's turn, and stop after the opening", function()
  local field = support.field({ party = { { 1 } }, enemies = { support.dummy(12) } })
  local function lesson(ui)
    local hint = board.draw(field:battle(), ui).hint
    return hint and hint.id
  end
  local chosen = { selected = field:unit(1).id, turn = 1 }
  t.equal({ lesson({}), lesson(chosen) }, { "emblem:select", "emblem:move" })
  press(field, 1, 3)
  t.equal(lesson(chosen), "emblem:act")
  field.run:submit({ type = "end_turn" })
  field.run:submit({ type = "end_turn" })
  t.equal(lesson({ selected = field:unit(1).id, turn = 3 }), false)
end)

t.case("a marked blast puts a sign on each of its cells, and on whoever stands there", function()
  local field = skirmish()
  field.run:arrange(function()
    local blast = { cells = { 2, 3 }, name = "emblem:move_toll", damage = 5 }
    field:unit(3).mind = { memory = { ["emblem:wind_up"] = { blast = blast } } }
  end)
  local warned = list.map(board.draw(field:battle(), {}).pieces, function(piece)
    local sign = piece.badges and piece.badges[1] or piece.sprite
    return sign == "emblem:effects/warning" and piece.cell or nil
  end)
  t.equal(warned, { 3, 2, 2 })
end)
