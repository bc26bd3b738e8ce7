--!optimize 2
-- Forecasts with the terrain taken out, so that one serves for every cell until either unit changes.
local combat = require("emblem.lib.combat")
local forecasts = require("emblem.lib.forecasts")
local rules = require("emblem.lib.rules").standard

---A member's weapon against a foe. It is one table of 16 fields, since a battle makes some sixty and reads each often.
---@class Duel
---@field power number The member's damage before cover,
---@field multiplier number
---@field aim number its hit before cover, not clamped,
---@field crit number from 0 to 1,
---@field strikes integer in all,
---@field volley integer|false and before the counter; false if the counter comes first.
---@field always_answers boolean The weapon counters the foe at any range.
---@field post Cell Where the foe stood when these two were worked out:
---@field damage number of one strike,
---@field chance number and that it lands, from 0 to 1.
---@field foe_power number
---@field foe_multiplier number
---@field foe_aim number
---@field foe_crit number
---@field foe_strikes integer
---@field foe_poison integer

-- Scratch space.
local for_attack, for_counter = {}, {}

local duels = {}

---@param numbers Numbers
---@param on Side
---@return number power
---@return number multiplier
---@return number aim
local function on_open_ground(numbers, on)
  if numbers.strikes == 0 then return 0, 1, 0 end
  local multiplier, damage, cover = numbers.slays and rules.slay_multiplier or 1, numbers.damage, on.terrain
  local power = damage > 0 and damage / multiplier or math.min(0, numbers.attack - numbers.guard)
  return power + cover.def, multiplier, on.always_hit and math.huge or numbers.accuracy - numbers.avoid + cover.avoid
end

---@param battle EmblemBattle
---@param profile Profile
---@param slot integer
---@param is_attacking boolean
---@return Side
local function add_side(battle, profile, slot, is_attacking)
  local side = forecasts.side(battle, profile.unit, slot, profile.unit.cell, is_attacking)
  profile.sides[slot] = side
  return side
end

---@param battle EmblemBattle
---@param member Member
---@param slot integer
---@param foe Foe
---@return Duel
local function forecast(battle, member, slot, foe)
  local mine = member.sides[slot] or add_side(battle, member, slot, true)
  local theirs = foe.sides[foe.held] or add_side(battle, foe, foe.held, false)
  if mine.minds_foe or theirs.minds_foe then
    mine, theirs = forecasts.pair(battle, mine, theirs)
  end
  local distance = foe.answers and foe.answers.min or 1
  local attack, counter = combat.forecast(mine, theirs, distance, for_attack, for_counter)
  local power, multiplier, aim = on_open_ground(attack, theirs)
  local foe_power, foe_multiplier, foe_aim = on_open_ground(counter, mine)
  local range = attack.strikes > 0 and mine.weapon.range
  return {
    power = power,
    multiplier = multiplier,
    aim = aim,
    crit = attack.crit / 100,
    strikes = attack.strikes,
    volley = not theirs.strikes_first and (attack.volley or 0),
    always_answers = range and range.min <= foe.min and range.max >= foe.max,
    post = 0,
    damage = 0,
    chance = 0,
    foe_power = foe_power,
    foe_multiplier = foe_multiplier,
    foe_aim = foe_aim,
    foe_crit = counter.crit / 100,
    foe_strikes = counter.strikes,
    foe_poison = counter.strikes > 0 and theirs.weapon.poison or 0,
  }
end

---@param plan Plan
---@param member Member
---@param slot integer
---@param foe Foe
---@return Duel duel With the foe where it now stands.
function duels.between(plan, member, slot, foe)
  local known, post = member.duels[slot], foe.cell
  local duel = known[foe.serial] or forecast(plan.battle, member, slot, foe)
  if duel.post ~= post then
    known[foe.serial], duel.post = duel, post
    duel.damage = math.max(0, duel.power - plan.defs[post]) * duel.multiplier
    duel.chance = math.clamp(duel.aim - plan.avoids[post], 0, 100) / 100
  end
  return duel
end

return duels
