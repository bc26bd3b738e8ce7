-- Fixes the enemy of a fight for a floor, and tells how it compares with the army.
local armies = require("tinker.lib.run.armies")
local figures = require("tinker.lib.run.figures")
local forces = require("tinker.lib.forces")
local list = require("core.lib.list")
local rl = require("riftloom")
local sheets = require("tinker.lib.screen.sheets")
local squads = require("tinker.lib.squads")

---@alias FightKind "battle"|"elite"|"boss"|"ambush"|"duel"

local fights = {}

---@param option {weight: integer}
---@return integer
function fights.weight(option)
  return option.weight
end

---@param dice Dice
---@return string[]
local function elite_modifiers(dice)
  local ids = list.map(rl.list("tinker:modifier"), function(modifier)
    return modifier.elite and modifier.id or nil
  end)
  return { table.unpack(dice:shuffled(ids), 1, dice:roll(1, 2)) }
end

---From a stream of its own, so that adding a boss moves no other roll.
---@param game Game
---@param act any
---@return string
local function pick_boss(game, act)
  return act.bosses[2] and game:dice("tinker:bosses"):pick(act.bosses) or act.bosses[1]
end

---@param game Game
---@param kind FightKind
---@param floor integer
---@return Force
function fights.roll(game, kind, floor)
  local army, dice = armies.of(game), game:dice("tinker:forces")
  local act, _, place = armies.act_of(floor)
  local active = dice:shuffled({ table.unpack(army.factions, 1, math.min(#army.factions, act.factions)) })
  local biome = dice:weighted(act.biomes, fights.weight) --[[@as any]]
  local count = kind == "ambush" and figures.events.ambush_squads or act.squads
  local force = forces.roll(dice, {
    faction = active[1],
    second_faction = active[2],
    tier = kind == "elite" and "elite" or nil,
    level = act.levels[place] + (figures.pay[kind] or figures.pay.battle).levels,
    biome = biome.id,
    squads = dice:roll(count.min, math.max(count.min, count.max)),
    difficulty = armies.difficulty(game).id,
    modifiers = kind == "elite" and elite_modifiers(dice) or nil,
    best_of = act.best_of,
    boss = kind == "boss" and pick_boss(game, act) or nil,
  })
  force.cap = kind == "ambush" and figures.events.ambush_cap or nil
  return force
end

---One squad against the mercenary's.
---@param game Game
---@param mercenary string A `tinker:unit`.
---@return Force
function fights.duel(game, mercenary)
  local force = fights.roll(game, "duel", armies.of(game).floor)
  local lineup, escorts = force.squads[1], {}
  for _, other in ipairs(force.squads) do
    list.extend(escorts, other.types)
  end
  lineup.types = list.extend({ mercenary }, { table.unpack(escorts, 1, figures.events.duel_units - 1) })
  force.squads, force.cap = { lineup }, 1
  return force
end

---@param army Army
---@param force Force
---@return "weak"|"balanced"|"strong"|"overwhelming"
function fights.odds(army, force)
  local powers = list.map(army.squads, function(squad)
    return squads.power(squad.units)
  end)
  table.sort(powers)
  local own = 0
  for index = math.max(1, #powers - forces.cap(force) + 1), #powers do
    own = own + powers[index]
  end
  local percent, odds = 100 * forces.power(force) / math.max(1, own), figures.odds
  return percent < odds.weak and "weak"
    or percent < odds.balanced and "balanced"
    or percent < odds.strong and "strong"
    or "overwhelming"
end

---A node type that is a fight of that kind.
---@param kind FightKind
---@param color Color
---@return NodeType
function fights.node(kind, color)
  return {
    name = "tinker:node_" .. kind,
    description = "tinker:about_node_" .. kind,
    sprite = "core:nodes/" .. kind,
    color = color,
    check = armies.check_ready,
    prepare = function(party, node)
      node.force = fights.roll(party.game, kind, node.floor)
    end,
    preview = function(party, node)
      return sheets.force(node.force, fights.odds(armies.of(party.game), node.force))
    end,
    enter = function(party, node)
      party:push("tinker:fight", { kind = kind, force = node.force })
    end,
  }
end

return fights
