-- Shorthands over `tinker.lib.testing`, with bare ids, and runs for the tests.
local armies = require("tinker.lib.run.armies")
local cells = require("core.lib.cells")
local forces = require("tinker.lib.forces")
local list = require("core.lib.list")
local open = require("tinker.lib.battle").open
local party = require("tinker.lib.run.party")
local rl = require("riftloom")
local t = require("riftloom.test")
local testing = require("tinker.lib.testing")

local SIZE = { width = 18, height = 11 }

local support = {}

---From pairs of a type and a slot. It has no leader unless it names one.
local function fighter(short, index)
  local spec = { units = {}, slots = {}, faction = short.faction, at = { cells.position(SIZE, short.at or index) } }
  spec.leader = short.leader or false
  for place = 1, #short / 2 do
    spec.units[place], spec.slots[place] = "tinker:" .. short[2 * place - 1], short[2 * place]
  end
  spec.artifacts = list.map(short.artifacts or {}, function(name)
    return "tinker:" .. name
  end)
  return spec
end

function support.squad(short, id)
  return testing.squad(fighter(short, 1), id)
end

function support.dice(seed)
  local run = t.start({ campaign = "tinker:tinker", seed = seed })
  return function(body)
    local found
    run:arrange(function(game)
      found = body(game:dice("tinker:test"), game)
    end)
    return found
  end
end

function support.force(order, seed)
  order.faction, order.biome = order.faction or "tinker:orcs", order.biome or "tinker:desert"
  order.level, order.squads = order.level or 1, order.squads or 4
  return support.dice(seed)(function(dice)
    return forces.roll(dice, order)
  end)
end

local function draw(tiles)
  local glyphs, rows = table.create(SIZE.width * SIZE.height, "."), {}
  for _, tile in ipairs(tiles) do
    glyphs[tile[1]] = rl.get("tinker:terrain", "tinker:" .. tile[2]).glyph
  end
  for y = 1, SIZE.height do
    rows[y] = table.concat(glyphs, "", cells.at(SIZE, 1, y), cells.at(SIZE, SIZE.width, y))
  end
  return rows
end

---A begun battle on an open 18x11 field, with the player to move. Each squad stands on its `at`; foes have ids from 11.
function support.field(short)
  local field = testing.field({
    rows = draw(short.tiles or {}),
    party = list.map(short.mine, fighter),
    enemies = short.foes and list.map(short.foes, fighter),
    force = short.force,
    modifiers = short.modifiers,
    spells = short.spells,
    mana = short.mana,
  })
  return field.run, field:battle()
end

---Every blow of the next exchange lands, and is critical where the list says so.
function support.land(run, crits)
  for _, crit in ipairs(crits) do
    run:force("tinker:combat", { 0, 99, crit and 0 or 99 })
  end
end

function support.hp(squad)
  return list.map(squad.units, function(unit)
    return unit.hp
  end)
end

---Leaves only the enemy's scripts to stop the player winning.
function support.rout(run)
  run:arrange(function(game, data)
    local battle = open(game, data)
    for _, foe in ipairs(battle:side("enemy")) do
      battle:set_health(foe, 0)
    end
    battle:judge()
  end)
end

---A run on its first map.
function support.run(setup)
  setup = setup or {}
  setup.campaign = "tinker:tinker"
  local run = t.start(setup)
  run:submit({ type = "finish" })
  return run, armies.of(run.game)
end

function support.with_party(run, body)
  return run:arrange(function(game)
    body(party.open(game), game)
  end)
end

function support.visit(run, type, floor)
  support.with_party(run, function(handle, game)
    armies.of(game).floor = floor or armies.of(game).floor
    local node = { type = "tinker:" .. type, floor = armies.of(game).floor }
    local nodes = require("core.lib.nodes")
    nodes.call("prepare", handle, node)
    nodes.call("enter", handle, node)
  end)
  run:screen()
end

---Wins the battle in hand without a scratch.
function support.win(run)
  run:force("tinker:initiative", { 2 })
  run:submit({ type = "begin" })
  support.rout(run)
  run:submit({ type = "leave" })
end

---Loses the battle in hand.
function support.lose(run)
  run:submit({ type = "begin" })
  run:arrange(function(game, data)
    local battle = open(game, data)
    for _, squad in ipairs(battle:side("player")) do
      battle:set_health(squad, 0)
    end
    battle:judge()
  end)
  run:submit({ type = "leave" })
end

function support.within(value, least, most, what)
  assert(value >= least and value <= most, string.format("%s is %s, not %s to %s", what or "it", value, least, most))
end

return support
