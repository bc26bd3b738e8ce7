-- Builds squads, battles and runs for the tests.
local armies = require("tinker.lib.run.armies")
local forces = require("tinker.lib.forces")
local list = require("core.lib.list")
local open = require("tinker.lib.battle").open
local party = require("tinker.lib.run.party")
local squads = require("tinker.lib.squads")
local t = require("riftloom.test")
local units = require("tinker.lib.units")

local support = {}

---From pairs of a type and a slot. The first leads.
function support.squad(spec, id)
  local members = {}
  for index = 1, #spec, 2 do
    local unit = units.create(#members + 1, "tinker:" .. spec[index])
    unit.slot, members[#members + 1] = spec[index + 1], unit
  end
  local artifacts = list.map(spec.artifacts or {}, function(name)
    return "tinker:" .. name
  end)
  return squads.derive({
    id = id or 1,
    name = "tinker:squad_1",
    units = members,
    leader = spec.leader,
    artifacts = artifacts,
  })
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

---A begun battle on an open 18x11 field, with the player to move. Each squad stands on its `at`; foes have ids from 11.
function support.field(spec)
  local force = spec.force or support.force({ modifiers = spec.modifiers })
  local map = { width = 18, height = 11, tiles = table.create(198, "tinker:floor"), zone = { 1, 2, 3, 4, 5 } }
  for _, tile in ipairs(spec.tiles or {}) do
    map.tiles[tile[1]] = "tinker:" .. tile[2]
  end
  if spec.foes then force.squads = {} end
  local args =
    { force = force, map = map, squads = list.map(spec.mine, support.squad), spells = spec.spells, mana = spec.mana }
  local run = t.start({ campaign = "tinker:tinker", scene = "tinker:battle", args = args })
  local battle = open(run.game, run:data())
  run:arrange(function()
    for index, own in ipairs(spec.mine) do
      battle:squad(index).cell = own.at or index
    end
    for index, foe in ipairs(spec.foes or {}) do
      local squad = battle:enlist(support.squad(foe, 10 + index), "enemy")
      squad.cell, squad.faction = foe.at, foe.faction
      table.insert(battle.data.squads, squad)
    end
  end)
  run:force("tinker:initiative", { 2 })
  run:submit({ type = "begin" })
  assert(battle.data.turns.sides[1] == "player", "the player should move first")
  return run, battle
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
