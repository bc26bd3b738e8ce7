local field = require("tinker.lib.battle.field")
local hints = require("tinker.lib.screen.hints")
local rl = require("riftloom")
local s = require("tinker.tests.support")
local t = require("riftloom.test")

local function lacks(text, part)
  assert(not text:find(part, 1, true), "the screen shows " .. part)
end

t.case("Target goes round the foes in reach, and Attack strikes the one in focus", function()
  local foes = { { "knight", 1, at = 4 }, { "ogre", 1, at = 198 }, { "wizard", 1, at = 22 } }
  local run = s.field({ mine = { { "archer", 4 } }, foes = foes })
  run:input({ type = "next" })
  for _, name in ipairs({ "Knight", "Wizard", "Knight", "Wizard" }) do
    run:input({ type = "next_target" })
    t.contains(run:screen(), name)
    lacks(run:screen(), name == "Knight" and "Wizard" or "Knight")
  end
  t.equal(t.events(run:input({ type = "confirm" }), "tinker:exchanged")[1].defender.id, 13)
end)

t.case("Target aims a blessing at the player's own squads", function()
  local spec =
    { mine = { { "archer", 4 } }, foes = { { "knight", 1, at = 4 } }, spells = { "tinker:war_cry" }, mana = 20 }
  local run, battle = s.field(spec)
  run:input({ type = "spell", spell = "tinker:war_cry" })
  run:input({ type = "next_target" })
  run:input({ type = "press", cell = 1 })
  t.equal(battle:squad(1).statuses[1].id, "tinker:war_cry")
end)

t.case("the danger zone is every tile that a foe could attack after a move", function()
  local rough = { { 60, "rough" }, { 61, "rough" }, { 79, "wall" }, { 80, "rough" }, { 96, "rough" }, { 97, "rough" } }
  local _, battle = s.field({ mine = { { "archer", 4, at = 77 } }, foes = { { "archer", 1, at = 78 } }, tiles = rough })
  local foe = battle:squad(11)
  for moves = 0, 3 do
    foe.speed = moves
    local expected, reach = {}, field.reach(battle, foe, moves)
    for cell = 1, #battle.data.map.tiles do
      for _, from in ipairs(reach) do
        if battle:distance(from, cell) <= foe.range and expected[#expected] ~= cell then
          table.insert(expected, cell)
        end
      end
    end
    t.equal((field.grid(battle):threat(field.threats(battle, foe))), expected, "with " .. moves .. " moves")
  end
end)

t.case("each hint waits until it matters", function()
  local spec = { mine = { { "archer", 4 } }, foes = { { "knight", 1, at = 4 } }, spells = { "tinker:spark" }, mana = 5 }
  local run, battle = s.field(spec)
  local function due(ui)
    return { hints.board(battle, ui), hints.spells(battle), hints.finish(battle) }
  end
  t.equal(due({}), { "select", false, false })
  t.equal(due({ selected = 1 }), { "attack", false, false })
  run:submit({ type = "attack", squad = 1, target = 11 })
  t.equal(due({ selected = 1 }), { false, "spells", "end_turn" })
  run:submit({ type = "cast", spell = "tinker:spark", cell = 4 })
  t.equal(hints.spells(battle), false)
end)

t.case("a forecast gives way to a move, and comes back when the pointer leaves the map for it", function()
  local run = s.field({ mine = { { "archer", 4 } }, foes = { { "knight", 1, at = 4 } } })
  run:input({ type = "next" })
  run:input({ type = "hover", cell = 4 })
  run:input({ type = "hover", cell = 20 })
  lacks(run:screen(), "You deal")
  run:input({ type = "hover" })
  t.contains(run:screen(), "You deal")
  t.equal(#t.events(run:input({ type = "confirm" }), "tinker:exchanged"), 1)
end)

t.case("every biome's road is only for the eye", function()
  for _, biome in ipairs(rl.list("tinker:biome")) do
    local args = { force = s.force({ biome = biome.id }), squads = { s.squad({ "knight", 1 }) } }
    local run = t.start({ campaign = "tinker:tinker", scene = "tinker:battle", args = args })
    local map, screen = run:data().map, run:screen()
    for cell, terrain in ipairs(map.tiles) do
      local line = screen:match(string.format("\n +%d ([^\n]*)", math.ceil(cell / map.width)))
      local glyph = line:sub((cell - 1) % map.width * 3 + 1):sub(1, 1)
      if not glyph:find("%w") then t.equal(glyph, rl.get("tinker:terrain", terrain).glyph, biome.id) end
    end
  end
end)

t.case("every boss, and every leader that the run hands out, has a portrait of its own", function()
  local figures, seen, types = require("tinker.lib.run.figures"), {}, {}
  for _, pool in ipairs({ figures.start.leaders, figures.commanders.types }) do
    for _, type in ipairs(pool) do
      types[type] = true
    end
  end
  for _, boss in ipairs(rl.list("tinker:boss")) do
    types[boss.unit] = true
  end
  for type in pairs(types) do
    local portrait = assert(rl.get("tinker:unit", type).portrait, type)
    assert(not seen[portrait], portrait)
    seen[portrait] = true
  end
end)
