-- Small battles of Emblem, for any mod's tests.
local classes = require("emblem.lib.classes")
local core = require("core.lib.testing")
local list = require("core.lib.list")
local rl = require("riftloom")
local t = require("riftloom.test")
local units = require("emblem.lib.units")

---Without a `unit`, it is a mercenary with an iron sword, 30 HP, 10 STR and MAG, and 0 in the other stats.
---@class EmblemFighterSpec: FighterSpec
---@field unit? string An `emblem:unit`.
---@field class? string
---@field level? integer
---@field stats? table<string, integer> Such as `{ spd = 5 }`. Its `hp` is the maximum.
---@field weapons? string[]
---@field items? string[]
---@field accessories? string[]
---@field skills? string[]
---@field tactic? string How the AI plays it.
---@field boss? boolean

---The map has `.` plain, `f` forest, `^` mountain, `n` fort, `h` throne, `#` wall, `~` water, `!` banner and `>` exit.
---@class EmblemFieldSpec: FieldSpec
---@field party (string|EmblemFighterSpec)[] A string is an `emblem:unit`.
---@field enemies (string|EmblemFighterSpec)[]
---@field neutrals? (string|EmblemFighterSpec)[]
---@field objective? {id: string, params: Params?} "emblem:survive" by default.
---@field fog? boolean
---@field rewinds? integer
---@field boon? Boon
---@field starts? Cell[]

local PLAIN_STATS = { hp = 30, str = 10, mag = 10, skl = 0, spd = 0, def = 0, res = 0, lck = 0 }
local SIDES = { party = "player", enemies = "enemy", neutrals = "neutral" }

---@param unit Unit
---@param wanted table<string, integer>
local function set_stats(unit, wanted)
  local stats = units.stats(unit)
  for stat, value in pairs(wanted) do
    if not list.contains(classes.GROWING, stat) then
      error(string.format("`stats` cannot set `%s`%s", stat, rl.suggest(stat, PLAIN_STATS)))
    end
    unit.gains[stat] = (unit.gains[stat] or 0) + value - stats[stat]
  end
  units.raise(unit, {})
end

---@param game Game
---@param placed PlacedFighter
---@return Unit
local function make(game, placed)
  local spec = placed.spec --[[@as EmblemFighterSpec]]
  local unit = units.create(game, {
    definition = spec.unit,
    class = not spec.unit and (spec.class or "emblem:mercenary") or nil,
    weapons = spec.weapons or (not spec.unit and { "emblem:iron_sword" }) or nil,
    side = SIDES[placed.group],
  })
  unit.level = spec.level or unit.level
  local stats = spec.unit and {} or table.clone(PLAIN_STATS)
  for stat, value in pairs(spec.stats or {}) do
    stats[stat] = value
  end
  set_stats(unit, stats)
  unit.hp, unit.cell, unit.skills = spec.hp or unit.hp, placed.cell, spec.skills or unit.skills
  unit.tactic, unit.boss = spec.tactic or unit.tactic, spec.boss or unit.boss
  for _, bag in ipairs({ "items", "accessories" }) do
    for _, id in ipairs(spec[bag] or {}) do
      table.insert(unit[bag], { id = id })
    end
  end
  return unit
end

---@type FieldRules
local RULES = {
  open = require("emblem.lib.battle").open,
  legend = {
    ["."] = "emblem:plain",
    f = "emblem:forest",
    ["^"] = "emblem:mountain",
    n = "emblem:fort",
    h = "emblem:throne",
    ["#"] = "emblem:wall",
    ["~"] = "emblem:water",
    ["!"] = "emblem:banner",
    [">"] = "emblem:exit",
  },
  dice = "emblem:combat",
  end_turn = "end_turn",
  options = { "neutrals", "objective", "fog", "rewinds", "boon", "starts" },
  traits = { "unit", "class", "level", "stats", "weapons", "items", "accessories", "skills", "tactic", "boss" },
  named = function(id)
    return { unit = id }
  end,
  move = function(battle, who, to)
    return battle:move_command(who, to)
  end,
  attack = function(_, who, target)
    return { type = "attack", unit = who.id, target = target.id, weapon = 1 }
  end,
  begin = function(spec, map, fighters)
    local run, ids = t.start({ scenario = "emblem:ford", seed = spec.seed, difficulty = spec.difficulty }), {}
    run:arrange(function(game)
      local plan = { name = "emblem:campaign", map = map, objective = spec.objective or { id = "emblem:survive" } }
      plan.fog, plan.rewinds, plan.boon, plan.starts, plan.units = spec.fog, spec.rewinds, spec.boon, spec.starts, {}
      for number, placed in ipairs(fighters) do
        plan.units[number] = make(game, placed)
        ids[number] = plan.units[number].id
      end
      game:push("emblem:battle", rl.copy(plan))
    end)
    return run, ids
  end,
}

local testing = {}

---A fighter attacks with its first weapon. Each strike rolls to hit, and if it does, to crit and then for skills.
---@param spec EmblemFieldSpec
---@return TestField
function testing.field(spec)
  return core.field(RULES, spec)
end

return testing
