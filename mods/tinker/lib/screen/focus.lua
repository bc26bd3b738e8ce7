-- What the player is pointing at, and what a press would do.
local combat = require("tinker.lib.combat")
local deployment = require("tinker.lib.battle.deployment")
local field = require("tinker.lib.battle.field")
local list = require("core.lib.list")
local rl = require("riftloom")
local spells = require("tinker.lib.battle.spells")

---@class TinkerBattleUi
---@field selected? integer One of the player's squads.
---@field hover? Cell
---@field inspected? integer The enemy squad that was pressed last.
---@field glimpsed? integer The one pointed at last. Off the map it is in focus, so that the pointer can reach its card.
---@field spell? string Being aimed,
---@field facing? integer and turned by hand.
---@field artifact? string Being aimed.
---@field danger? boolean
---@field cursor? Cell

---@class SquadForecast
---@field squad Squad
---@field target Squad
---@field from Cell
---@field distance integer
---@field dealt? integer[] This and the rest are absent while the target is hidden.
---@field taken integer[]
---@field blows SquadBlow[]
---@field counters SquadBlow[]
---@field guards table<string, integer> The percent that each side is spared.

local focus = {}

---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@return Squad?
function focus.selected(battle, ui)
  local squad = battle:squad(ui.selected) or ui.selected and deployment.benched(battle, ui.selected)
  return squad and squad.side == "player" and not battle:is_over() and squad or nil
end

---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@return Squad?
function focus.hovered(battle, ui)
  return ui.hover and battle:fighter_at(ui.hover) --[[@as Squad?]]
end

---The player's squad that is on the stage.
---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@return Squad?
function focus.own(battle, ui)
  local hovered = focus.hovered(battle, ui)
  return hovered and hovered.side == "player" and hovered or focus.selected(battle, ui)
end

---The foes that a squad can still attack this turn, if need be after a move.
---@param battle TinkerBattle
---@param squad Squad
---@return Squad[]
function focus.targets(battle, squad)
  if squad.attacked then return {} end
  local reach = battle:reachable(squad)
  return list.filter(battle:foes(squad), function(foe)
    return list.find(reach, function(cell)
      return battle:distance(cell, foe.cell) <= squad.range
    end)
  end)
end

---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@return Squad?
function focus.enemy(battle, ui)
  local squad = focus.hovered(battle, ui)
  if not (squad and squad.side == "enemy") then squad = battle:squad(not ui.hover and ui.glimpsed or ui.inspected) end
  return squad and squad.side == "enemy" and squad or nil
end

---@param battle TinkerBattle
---@param squad Squad
---@param target Squad
---@param from Cell
---@return SquadForecast
local function forecast_from(battle, squad, target, from)
  local map, distance = battle.data.map, battle:distance(from, target.cell)
  local forecast = { squad = squad, target = target, from = from, distance = distance }
  if target.hidden then return forecast end
  local guards = { player = field.guard(map, squad, from), enemy = field.guard(map, target, target.cell) }
  forecast.guards, forecast.blows, forecast.counters = guards, {}, {}
  forecast.dealt = combat.volley(squad, target, distance, guards.enemy, nil, nil, forecast.blows)
  forecast.taken = combat.volley(target, squad, distance, guards.player, forecast.dealt, nil, forecast.counters)
  return forecast
end

---The selected squad's attack on the enemy in focus: from where it stands if it can, or else from its best cell.
---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@return SquadForecast?
function focus.forecast(battle, ui)
  local squad, target = focus.selected(battle, ui), focus.enemy(battle, ui)
  if not (squad and target and battle.data.turns) or squad.attacked or ui.spell or ui.artifact then return nil end
  local hovered = focus.hovered(battle, ui)
  if hovered and hovered.side == "player" and hovered ~= squad then return nil end
  if battle:distance(squad.cell, target.cell) <= squad.range then
    return forecast_from(battle, squad, target, squad.cell)
  end
  ---@type SquadForecast[]
  local options = {}
  for _, cell in ipairs(battle:reachable(squad)) do
    if battle:distance(cell, target.cell) <= squad.range then
      options[#options + 1] = forecast_from(battle, squad, target, cell)
    end
  end
  return (
    list.best(options, function(option)
      return option.dealt and combat.toll(target, option.dealt) - combat.toll(squad, option.taken) or 0
    end)
  )
end

---The spell being aimed, at the hovered cell. Until it is turned by hand, it faces the way that catches most.
---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@return Cast?
function focus.cast(battle, ui)
  if not (ui.spell and ui.hover) then return nil end
  local options = {}
  for facing = 1, spells.facings(rl.get("tinker:spell", ui.spell)) do
    options[facing] = { type = "cast", spell = ui.spell, cell = ui.hover, facing = facing }
  end
  return options[ui.facing or 0]
    or (list.best(options, function(option)
      return #spells.targets(battle, option)
    end))
end

return focus
