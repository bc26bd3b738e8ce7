-- Enemies that come on a schedule, and what the difficulty does to any enemy.
local rules = require("emblem.lib.rules")
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")

local reinforcements = {}

---Makes a unit. An enemy gets the difficulty's stats and gear.
---@param game Game
---@param definition string
---@param side string
---@return Unit
function reinforcements.muster(game, definition, side)
  local unit = units.create(game, { definition = definition, side = side })
  if side ~= "enemy" or units.is_object(unit) then return unit end
  local difficulty = rules.difficulty(game)
  unit.edge = difficulty.enemy_stat_bonus
  units.fit_health(unit)
  for _, carried in ipairs(unit.weapons) do
    carried.id = weapons.upgraded(carried.id, difficulty.enemy_equip_tier_shift)
  end
  return unit
end

---The turn at whose end the next wave comes. The difficulty moves only the first.
---@param battle EmblemBattle
---@param every integer
---@param last? integer The turn of the last wave.
---@return integer
function reinforcements.next_turn(battle, every, last)
  local due = last and last + every or every + rules.difficulty(battle.game).reinforcement_turn_offset
  return math.max(battle:turn(), due)
end

return reinforcements
