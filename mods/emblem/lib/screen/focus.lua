-- What the player is pointing at and planning, read from the view state. Whatever has gone stale counts as nothing.
local forecasts = require("emblem.lib.forecasts")
local movement = require("emblem.lib.movement")
local units = require("emblem.lib.units")

---@class BattleUi
---@field turn? integer The turn in which `selected` was chosen.
---@field selected? integer
---@field staying? boolean The selected unit has been told to act from where it stands.
---@field pending? Command Aimed at a target, and waiting to be confirmed.
---@field inspected? integer
---@field hover? Cell
---@field cursor? Cell
---@field danger? boolean
---@field begun? boolean The player has accepted the formation.
---@field conceding? boolean The player is being asked whether they mean it.
---@field partner? integer The ally that the selected unit is trading with.
---@field offered? {unit: integer, bag: Bag, slot: integer} What waits for something to be swapped for.
---@field levels_seen? integer The battle's `levels_gained` when the last level-up was put away.

local focus = {}

---@param battle EmblemBattle
---@param ui BattleUi
---@return Unit?
function focus.selected(battle, ui)
  local unit = ui.selected and ui.turn == battle:turn() and not battle:is_over() and battle:unit(ui.selected)
  return unit and not units.is_done(unit) and unit or nil
end

---@param battle EmblemBattle
---@param ui BattleUi
---@return Command?
function focus.pending(battle, ui)
  return ui.pending and focus.selected(battle, ui) and not battle.game:check(ui.pending) and ui.pending or nil
end

---Whether the player is choosing where the party starts.
---@param battle EmblemBattle
---@param ui BattleUi
---@return boolean
function focus.is_forming(battle, ui)
  return battle.data.starts ~= nil and not ui.begun
end

---@param battle EmblemBattle
---@param ui BattleUi
---@return Unit? partner
function focus.partner(battle, ui)
  local unit, partner = focus.selected(battle, ui), ui.partner and battle:unit(ui.partner)
  return unit and partner and battle:distance(unit.cell, partner.cell) == 1 and partner or nil
end

---@param battle EmblemBattle
---@param unit? Unit
---@return Unit?
local function if_seen(battle, unit)
  return unit and battle:sees(unit.cell) and unit or nil
end

---@param battle EmblemBattle
---@param cell? Cell
---@return Unit?
function focus.unit_at(battle, cell)
  return if_seen(battle, cell and battle:unit_at(cell))
end

---@param battle EmblemBattle
---@param ui BattleUi
---@return Unit?
function focus.inspected(battle, ui)
  return if_seen(battle, ui.inspected and battle:unit(ui.inspected))
end

---@param forecast Forecast
---@return number
local function promise(forecast)
  local mine, theirs = forecasts.remaining(forecast)
  local dealt = (forecast.defender.hp - theirs + (theirs == 0 and 20 or 0)) * forecast.attack.hit
  local taken = (forecast.attacker.hp - mine + (mine == 0 and 60 or 0)) * forecast.counter.hit
  return 2 * dealt - taken + 5 * forecast.attack.crit + forecast.attacker.terrain.avoid
end

---The most promising way for a unit to attack a target: from where it stands if it can, or else after a move.
---@param battle EmblemBattle
---@param unit Unit
---@param target Unit
---@return Command? attack
---@return Cell? from
function focus.best_attack(battle, unit, target)
  if not units.can_act(unit) then return nil, nil end
  local armaments, landings = forecasts.armaments(battle, unit), movement.landings(battle, unit)
  local best, best_from, best_score = nil, nil, -math.huge
  for _, from in ipairs((movement.reach(battle, unit))) do
    local stand = landings and landings[from] or from
    local distance = battle:distance(stand, target.cell)
    for _, armament in ipairs(armaments) do
      local is_in_range = distance >= armament.min and distance <= armament.max
      local score = is_in_range and promise(forecasts.of(battle, unit, target, armament.slot, stand))
      if score and score > best_score then
        best = { type = "attack", unit = unit.id, target = target.id, weapon = armament.slot }
        best_from, best_score = from, score
      end
    end
    if best_from == unit.cell then break end
  end
  return best, best_from
end

---@class Prospect
---@field attack Command
---@field from Cell

---The attack that pressing the foe under the pointer would line up.
---@param battle EmblemBattle
---@param ui BattleUi
---@return Prospect?
function focus.prospect(battle, ui)
  local unit, foe = focus.selected(battle, ui), focus.unit_at(battle, ui.hover)
  if not (unit and foe and foe.side == "enemy") or focus.is_forming(battle, ui) then return nil end
  local attack, from = focus.best_attack(battle, unit, foe)
  return attack and { attack = attack, from = from }
end

return focus
