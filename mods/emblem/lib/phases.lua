--!optimize 2
-- What happens as a side's phase opens and closes, and when a battle is decided.
local ailments = require("emblem.lib.ailments")
local list = require("core.lib.list")
local objectives = require("emblem.lib.effects").objectives
local offers = require("emblem.lib.offers")
local resolve = require("core.lib.params").resolve
local rewind = require("emblem.lib.rewind")
local rules = require("emblem.lib.rules")
local skills = require("emblem.lib.skills")
local tactics = require("emblem.lib.tactics")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")
local waves = require("emblem.lib.waves")

-- Only a cache: a battle is judged after every command and step, and most objectives are used with no `params`.
---@type {id: string?, objective: Objective, params: Params}
local plain = {}

local phases = {}

---Healing terrain gives less each turn that a unit stays on it without attacking.
---@param battle EmblemBattle
---@param unit Unit
local function rest(battle, unit)
  local ground = battle:terrain(unit.cell)
  if ground.heals == 0 then
    if unit.rests then unit.rests = nil end
  elseif unit.hp < unit.max_hp then
    unit.rests = (unit.rests or 0) + 1
    local percent = rules.standard.rest_percents[unit.rests] or 0
    battle:heal(unit, math.floor(rules.share(unit.max_hp, ground.heals) * percent / 100), ground.name)
  end
end

---@param battle EmblemBattle
---@param side string
function phases.open(battle, side)
  battle.game:emit({ type = "emblem:phase_began", side = side, turn = battle:turn() })
  for _, unit in ipairs(battle:side(side)) do
    units.refresh(unit)
    rest(battle, unit)
    skills.react(battle, unit, "on_phase")
  end
  terrain.react_all(battle, "on_phase_start", side)
  if side == "player" then offers.advance(battle) end
end

---@param battle EmblemBattle
---@param side string
function phases.close(battle, side)
  battle.data.last_move = nil
  local all = battle.data.units
  for index = 1, #all do
    if all[index].side == side then units.refresh(all[index]) end
  end
  ailments.count_down(battle, side)
  if side == "player" then tactics.note_advance(battle) end
  terrain.react_all(battle, "on_phase_end", side)
  if side == "enemy" then waves.arrive(battle) end
end

---@param use {id: string, params: Params?}
---@return Objective objective
---@return Params params
local function objective_of(use)
  if use.params then return resolve(objectives, use) end
  if use.id ~= plain.id then
    plain.id, plain.objective, plain.params = use.id, resolve(objectives, use)
  end
  return plain.objective, plain.params
end

---@param battle EmblemBattle
---@return Objective objective
---@return Params params
function phases.objective(battle)
  return objective_of(battle.data.objective)
end

---@param battle EmblemBattle
---@return Unit? leader
function phases.fallen_leader(battle)
  return (list.find(battle.data.fallen, units.is_leader))
end

---@param data BattleData
---@return boolean
local function has_party(data)
  local all = data.units
  for index = 1, #all do
    local unit = all[index]
    if unit.side == "player" then return true end
  end
  return #data.escaped > 0
end

---Ends the battle if it has been won or lost.
---@param battle EmblemBattle
function phases.judge(battle)
  local data = battle.data
  if data.outcome then return end
  if data.conceded or (#data.fallen > 0 and phases.fallen_leader(battle)) or not has_party(data) then
    data.outcome = "defeat"
  else
    local objective, params = objective_of(data.objective)
    local outcome = objective.outcome(battle, params)
    if not outcome then return end
    data.outcome = outcome
  end
  battle.game:emit({ type = "emblem:battle_ended", outcome = data.outcome })
  if data.ends_run and rewind.check(data) then battle.game:finish(data.outcome) end
end

return phases
