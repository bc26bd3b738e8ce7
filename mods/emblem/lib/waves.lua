-- A mission's reinforcements. They come as the enemy's phase ends, and do not act in that turn.
local enemies = require("emblem.lib.generation.enemies")
local reinforcements = require("emblem.lib.reinforcements")

---@class Waves
---@field every integer
---@field size integer
---@field left integer
---@field cells Cell[] Where they arrive: the first that are free.
---@field tactic? string
---@field last? integer The turn of the last wave.

local waves = {}

---@param battle EmblemBattle
---@return integer? turn At whose end the next wave comes. Nil if none will.
function waves.next_turn(battle)
  local schedule = battle.data.waves
  return schedule and schedule.left > 0 and reinforcements.next_turn(battle, schedule.every, schedule.last) or nil
end

---@param battle EmblemBattle
---@return Cell[] cells Where a wave would arrive now.
function waves.landings(battle)
  local schedule, found = battle.data.waves, {}
  if not schedule then return found end
  for _, cell in ipairs(schedule.cells) do
    if #found < schedule.size and not battle:unit_at(cell) then found[#found + 1] = cell end
  end
  return found
end

---Whether every wave has come and been beaten.
---@param battle EmblemBattle
---@return boolean
function waves.are_beaten(battle)
  return battle.data.waves ~= nil and battle.data.waves.left == 0 and battle:is_routed()
end

---@param battle EmblemBattle
function waves.arrive(battle)
  local schedule = battle.data.waves
  if not schedule or waves.next_turn(battle) ~= battle:turn() then return end
  schedule.left, schedule.last = schedule.left - 1, battle:turn()
  for _, cell in ipairs(waves.landings(battle)) do
    enemies.reinforce(battle, cell, { tactic = schedule.tactic })
  end
end

return waves
