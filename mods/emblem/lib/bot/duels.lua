-- Forecasts with the terrain taken out, so that one serves for every cell until either unit changes.
local combat = require("emblem.lib.combat")
local forecasts = require("emblem.lib.forecasts")
local rules = require("emblem.lib.rules").standard

---One side's strikes against a target on open ground.
---@class Blow
---@field power number Damage before cover.
---@field multiplier number
---@field aim number Hit before cover, not clamped.
---@field crit number From 0 to 1.
---@field strikes integer
---@field volley integer
---@field poison integer

---@class Duel
---@field dealt Blow
---@field taken Blow
---@field always_answers boolean The weapon counters the foe at any range.
---@field ambushed boolean The foe's counter comes first.

---@type Blow
local HARMLESS = { power = 0, multiplier = 1, aim = 0, crit = 0, strikes = 0, volley = 0, poison = 0 }

local duels = {}

---@param numbers Numbers
---@param by Side
---@param on Side
---@return Blow
local function blow_of(numbers, by, on)
  if numbers.strikes == 0 then return HARMLESS end
  local multiplier = numbers.slays and rules.slay_multiplier or 1
  local power = numbers.damage > 0 and numbers.damage / multiplier or math.min(0, numbers.attack - numbers.guard)
  local aim = on.always_hit and math.huge or numbers.accuracy - numbers.avoid + on.terrain.avoid
  return {
    power = power + on.terrain.def,
    multiplier = multiplier,
    aim = aim,
    crit = numbers.crit / 100,
    strikes = numbers.strikes,
    volley = numbers.volley or 1,
    poison = by.weapon.poison or 0,
  }
end

---@param battle EmblemBattle
---@param profile Profile
---@param slot integer
---@param is_attacking boolean
---@return Side
local function side_of(battle, profile, slot, is_attacking)
  local sides = profile.sides
  sides[slot] = sides[slot] or forecasts.side(battle, profile.unit, slot, profile.unit.cell, is_attacking)
  return sides[slot]
end

---@param battle EmblemBattle
---@param member Member
---@param slot integer
---@param foe Foe
---@return Duel
local function forecast_duel(battle, member, slot, foe)
  local mine, theirs = side_of(battle, member, slot, true), side_of(battle, foe, foe.unit.equipped, false)
  mine, theirs = forecasts.pair(battle, mine, theirs)
  local attack, counter = combat.forecast(mine, theirs, theirs.weapon and theirs.weapon.range.min or 1)
  local range = attack.strikes > 0 and mine.weapon.range
  return {
    always_answers = range and range.min <= foe.min and range.max >= foe.max,
    dealt = blow_of(attack, mine, theirs),
    taken = blow_of(counter, theirs, mine),
    ambushed = theirs.strikes_first or false,
  }
end

---@param plan Plan
---@param member Member
---@param slot integer
---@param foe Foe
---@return Duel
function duels.between(plan, member, slot, foe)
  local against = member.duels[foe.serial] or table.create(#member.unit.weapons + 1)
  member.duels[foe.serial], against[slot] = against, against[slot] or forecast_duel(plan.battle, member, slot, foe)
  return against[slot]
end

---@param blow Blow
---@param plan Plan
---@param cell Cell The target's.
---@return number damage Of one strike.
---@return number chance That it lands, from 0 to 1.
function duels.against(blow, plan, cell)
  local damage = math.max(0, blow.power - plan.defs[cell]) * blow.multiplier
  return damage, math.clamp(blow.aim - plan.avoids[cell], 0, 100) / 100
end

return duels
