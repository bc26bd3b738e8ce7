-- Turns a battle laid out by hand into the plan that the battle scene starts from.
local cells = require("core.lib.cells")
local list = require("core.lib.list")
local reinforcements = require("emblem.lib.reinforcements")
local rl = require("riftloom")
local rules = require("emblem.lib.rules")
local terrain = require("emblem.lib.terrain")

---The arguments of the scene "emblem:battle".
---@class BattlePlan
---@field name string A locale key.
---@field map TileMap
---@field units Unit[] Each on its cell. Enemies act in this order.
---@field objective {id: string, params: Params?}
---@field fog? boolean
---@field starts? Cell[] Where the party may be placed, until its first order.
---@field par? integer The turns that a brisk victory takes.
---@field rewinds? integer Charges.
---@field boon? Boon
---@field source? EnemySource Where its reinforcements come from.
---@field mustered? table<string, integer> How many enemies of each class it has had.
---@field waves? Waves
---@field stores? table<string, table> What each mod's `battle:store` starts with.
---@field ends_run? boolean Its outcome is the run's. Otherwise the player leaves it, and it returns a `BattleResult`.
---@field encounter? {id: string, fingerprint: string} What it was laid out from.

local encounters = {}

---@param encounter any
---@return string fingerprint Of all that cannot change once the battle has begun.
local function fingerprint(encounter)
  local layout = rl.copy(encounter)
  layout.name = nil
  return rl.fingerprint(layout)
end

rl.check("emblem:encounter", function(encounter)
  local map, problem = cells.parse(encounter.rows, encounter.legend)
  if not map then return problem, "rows" end
  local taken = {}
  for _, group in ipairs({ "party", "enemies", "extras" }) do
    for _, placement in ipairs(encounter[group]) do
      local cell, unit = cells.at(map, placement.at[1], placement.at[2]), rl.get("emblem:unit", placement.unit)
      local move_type = rl.get("emblem:class", unit.class).move_type
      local fault = not cell and "is off the map"
        or taken[cell] and "shares its cell with another unit"
        or not (unit.object or terrain.cost(move_type, map.tiles[cell])) and "cannot stand on " .. map.tiles[cell]
      if fault then
        return string.format("`%s` at (%d, %d) %s", placement.unit, placement.at[1], placement.at[2], fault), group
      end
      taken[cell or 0] = true
    end
  end
  return nil
end)

---@param game Game
---@param id string
---@param without_party? boolean Leave the party's cells empty, as the plan's `starts`.
---@return BattlePlan
function encounters.plan(game, id, without_party)
  local encounter, placed = rl.get("emblem:encounter", id), {}
  local map = cells.parse(encounter.rows, encounter.legend) --[[@as TileMap]]
  ---@param group any[]
  ---@param side string
  ---@param most? integer
  local function place(group, side, most)
    for index = 1, math.min(#group, most or #group) do
      local placement = group[index]
      local unit = reinforcements.muster(game, placement.unit, side)
      unit.cell = cells.at(map, placement.at[1], placement.at[2]) --[[@as Cell]]
      unit.tactic = placement.tactic
      placed[#placed + 1] = unit
    end
  end
  local starts = without_party
      and list.map(encounter.party, function(placement)
        return cells.at(map, placement.at[1], placement.at[2])
      end)
    or nil
  if not starts then place(encounter.party, "player") end
  place(encounter.enemies, "enemy")
  place(encounter.extras, "enemy", rules.difficulty(game).enemy_count_bonus)
  return {
    name = encounter.name,
    map = map,
    units = placed,
    objective = rl.copy(encounter.objective),
    fog = encounter.fog,
    starts = starts,
    encounter = { id = id, fingerprint = fingerprint(encounter) },
  }
end

---Starts an encounter as a whole run, for a scenario.
---@param game Game
---@param id string
function encounters.play_alone(game, id)
  local plan = encounters.plan(game, id)
  plan.ends_run = true
  game:push("emblem:battle", plan)
end

---Tells the designer if the battle's layout has been edited since it began.
---@param game Game
---@param plan BattlePlan
function encounters.notice_edits(game, plan)
  local source = plan.encounter
  local encounter = source and rl.records("emblem:encounter")[source.id]
  if source and encounter and fingerprint(encounter) ~= source.fingerprint then
    game:notice("emblem:encounter_edited", { encounter = source.id }, true)
  end
end

return encounters
