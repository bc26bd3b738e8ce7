-- Leaders' abilities, which fire by themselves.
local effects = require("tinker.lib.battle.effects")
local list = require("core.lib.list")
local squads = require("tinker.lib.squads")
local units = require("tinker.lib.units")

local abilities = {}

---Among the enemy, only a boss has one.
---@param squad Squad
---@return any? ability
function abilities.of(squad)
  local leader = (squad.side ~= "enemy" or squad.boss) and squads.leader(squad)
  return leader and units.ability(leader) or nil
end

---@param squad Squad
---@return number percent
local function mean_health(squad)
  return list.sum(squad.units, function(unit)
    return 100 * unit.hp / unit.max_hp
  end) / #squad.units
end

---@param battle TinkerBattle
---@param squad Squad
---@param when table<string, any>
---@param is_start? boolean
---@return boolean
local function is_triggered(battle, squad, when, is_start)
  return (not when.battle_start or is_start == true)
    and (not when.round or battle:turn() == when.round)
    and (not when.morale_below or squad.morale < when.morale_below)
    and (not when.hp_below or mean_health(squad) < when.hp_below)
    and (not when.foes_at_least or #battle:foes(squad) >= when.foes_at_least)
    and (not when.foe_within or #battle:foes_within(squad, when.foe_within) > 0)
end

---@param battle TinkerBattle
---@param squad Squad
---@param ability any
local function fire(battle, squad, ability)
  squad.cooldown, squad.fired = ability.cooldown, (squad.fired or 0) + 1
  squad.morale = squad.morale + (ability.morale or 0)
  battle.game:emit({ type = "tinker:ability_fired", name = squad.name, cell = squad.cell, ability = ability.name })
  if ability.status then effects.afflict(battle, squad, ability.status.id, ability.status.turns) end
  if ability.heals then effects.change_each(battle, squad, ability.heals) end
  local foe = ability.damage and battle:nearest_foe(squad) --[[@as Squad?]]
  if foe then effects.change_each(battle, foe, -ability.damage) end
end

---@param battle TinkerBattle
---@param squad Squad
---@param is_start? boolean Of the battle.
function abilities.check(battle, squad, is_start)
  local ability = abilities.of(squad)
  if not ability or (ability.uses and (squad.fired or 0) >= ability.uses) then return end
  squad.cooldown = math.max(0, (squad.cooldown or 0) - 1)
  if squad.cooldown == 0 and is_triggered(battle, squad, ability.when, is_start) then fire(battle, squad, ability) end
end

return abilities
