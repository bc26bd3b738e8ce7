-- Small battles of Tinker, for any mod's tests.
local core = require("core.lib.testing")
local forces = require("tinker.lib.forces")
local list = require("core.lib.list")
local open = require("tinker.lib.battle").open
local rl = require("riftloom")
local squads = require("tinker.lib.squads")
local t = require("riftloom.test")
local units = require("tinker.lib.units")

---A squad, at the plain strength of its units.
---@class TinkerFighterSpec: FighterSpec
---@field units? string[] Each a `tinker:unit`. A boss has its own by default.
---@field slots? integer[] Where each stands, from 1 to 9. By default they are arranged.
---@field leader? integer|false Which of them leads. By default, the first.
---@field artifacts? string[]
---@field faction? string Whose mind it has. An enemy with neither this nor `boss` does nothing.
---@field boss? string A `tinker:boss`.

---The map has `.` open ground, `~` rough ground, `^` cover and `#` an obstacle. Obstacles fill it out to the right.
---@class TinkerFieldSpec: FieldSpec
---@field party (string|TinkerFighterSpec)[] A string is a squad of one `tinker:unit`.
---@field enemies? (string|TinkerFighterSpec)[] By default, the squads of `force`.
---@field force? Force From `forces.roll`. By default, orcs of level 1.
---@field modifiers? string[] Of that default.
---@field spells? string[]
---@field mana? integer

local FIRST_ENEMY_ID, SCREEN_COLUMNS = 11, 18

local testing = {}

---A squad that is in no battle.
---@param spec TinkerFighterSpec
---@param id? integer
---@return Squad
function testing.squad(spec, id)
  local boss = spec.boss and rl.get("tinker:boss", spec.boss)
  local types = spec.units or (boss and { boss.unit }) or error("a squad needs `units`")
  local members = list.map(types, function(type, index)
    local unit = units.create(index, type)
    unit.slot = spec.slots and spec.slots[index]
    return unit
  end)
  local name = boss and boss.name or "tinker:squad_1"
  local squad = spec.slots and { id = id or 1, name = name, units = members }
    or squads.create(id or 1, name, members, "tinker:balanced")
  squad.leader = spec.leader ~= false and (spec.leader or 1) or nil
  squad.artifacts, squad.faction, squad.boss = rl.copy(spec.artifacts or {}), spec.faction, spec.boss
  return squads.derive(squad)
end

---@param spec TinkerFieldSpec
---@return Force
local function roll_force(spec)
  local order = { faction = "tinker:orcs", biome = "tinker:desert", level = 1, squads = 4 }
  order.modifiers, order.difficulty = spec.modifiers, spec.difficulty
  local force
  t.start({ campaign = "tinker:tinker", seed = spec.seed }):arrange(function(game)
    force = forces.roll(game:dice("tinker:test"), order)
  end)
  return force
end

---@param spec TinkerFieldSpec
---@param map table
---@param fighters PlacedFighter[]
---@return TestRun, integer[]
local function begin(spec, map, fighters)
  local args = { force = rl.copy(spec.force or roll_force(spec)), map = map, spells = spec.spells, mana = spec.mana }
  local ids, enemies = {}, {}
  args.squads, args.force.squads, map.zone = {}, spec.enemies and {} or args.force.squads, {}
  for number, placed in ipairs(fighters) do
    local is_mine = placed.group == "party"
    ids[number] = is_mine and number or FIRST_ENEMY_ID + #enemies
    local squad = testing.squad(placed.spec, ids[number])
    if is_mine then
      args.squads[number], map.zone[number] = squad, placed.cell
    else
      enemies[#enemies + 1], squad.cell, args.force.boss = squad, placed.cell, squad.boss or args.force.boss
    end
  end

  local setup = { campaign = "tinker:tinker", scene = "tinker:battle", args = args }
  setup.seed, setup.difficulty = spec.seed, spec.difficulty
  local run = t.start(setup)
  run:arrange(function(game, data)
    local battle = open(game, data)
    for _, squad in ipairs(enemies) do
      table.insert(data.squads, battle:enlist(squad, "enemy"))
    end
    for number, placed in ipairs(fighters) do
      if placed.spec.hp then battle:set_health(assert(battle:squad(ids[number])), placed.spec.hp) end
    end
  end)
  -- The player moves first.
  run:force("tinker:initiative", { 2 })
  run:submit({ type = "begin" })
  return run, ids
end

---@type FieldRules
local RULES = {
  open = open,
  legend = { ["."] = "tinker:floor", ["~"] = "tinker:rough", ["^"] = "tinker:cover", ["#"] = "tinker:wall" },
  dice = "tinker:combat",
  end_turn = "end_turn",
  options = { "force", "modifiers", "spells", "mana" },
  traits = { "units", "slots", "leader", "artifacts", "faction", "boss" },
  named = function(id)
    return { units = { id } }
  end,
  move = function(battle, who, to)
    return battle:move_command(who, to)
  end,
  attack = function(_, who, target)
    return { type = "attack", squad = who.id, target = target.id }
  end,
  begin = begin,
}

---A fighter is a squad. Each blow rolls to hit, then for the target to dodge, and if it lands, to crit.
---@param spec TinkerFieldSpec
---@return TestField
function testing.field(spec)
  local padded = table.clone(spec)
  padded.rows = spec.rows
    and list.map(spec.rows, function(row)
      return row .. ("#"):rep(SCREEN_COLUMNS - (utf8.len(spec.rows[1]) or 0))
    end)
  return core.field(RULES, padded)
end

return testing
