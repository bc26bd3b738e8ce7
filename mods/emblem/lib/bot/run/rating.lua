--!optimize 2
-- How good a unit is, as one number, against the sort of enemy that a party of some seniority meets.
local classes = require("emblem.lib.classes")
local combat = require("emblem.lib.combat")
local rules = require("emblem.lib.rules").standard
local skills = require("emblem.lib.skills")
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")

---@class Yardstick
---@field hp number
---@field attack number
---@field accuracy number
---@field speed number
---@field avoid number
---@field def number
---@field res number

---A unit's rating, and the terms of it that a change of weapons leaves alone.
---@class Sheet
---@field rating number
---@field foe Yardstick
---@field stats Stats
---@field bare number Its toughness with nothing in hand,
---@field unburdened number and the combats that it would then survive.
---@field worths number[] Of the weapon in each slot.
---@field is_flexible boolean[]
---@field support number
---@field knacks number
---@field mark? number What `team` tells a change in the unit by,
---@field changed? table<string, number> and the ratings that it has worked out after some change,
---@field equipped? table<string, table<integer, number>> or with some goods in a slot, or a bag's slot empty.

-- Enemies differ, so a threshold counts as passed by degrees, over this many points.
local SPEED_SPREAD, DAMAGE_SPREAD = 9, 4
local NO_BONUS = { defence = 0, def = 0, res = 0 }
local MAGIC_SHARE = 0.2
local SKILL_WORTH, MOVE_WORTH = 0.06, 0.04

local speed_of, accuracy_of, crit_of, avoid_of = combat.speed, combat.accuracy, combat.crit, combat.avoid

---@type Sheet?
local scratch = nil

local rating = {}

---@param seniority number
---@return Yardstick
function rating.yardstick(seniority)
  return {
    hp = 20 + 0.7 * seniority,
    attack = 13 + 0.75 * seniority,
    accuracy = 98 + seniority,
    speed = 3 + 0.35 * seniority,
    avoid = 18 + 1.1 * seniority,
    def = 4 + 0.33 * seniority,
    res = 2 + 0.25 * seniority,
  }
end

---@param lead number
---@return number
local function chance_to_double(lead)
  return math.clamp(0.5 + (lead - rules.double_lead + 0.5) / SPEED_SPREAD, 0, 1)
end

---@param margin number Attack less guard.
---@return number
local function average_damage(margin)
  return (margin + math.sqrt(margin * margin + DAMAGE_SPREAD * DAMAGE_SPREAD)) / 2
end

---@param stats Stats
---@param bonus table<string, integer> Of its weapon.
---@param foe Yardstick
---@return number strikes How many it can expect to take.
local function toughness(stats, bonus, foe)
  local attack = foe.attack - (bonus.defence or 0)
  local damage = average_damage(attack - stats.def - (bonus.def or 0)) * (1 - MAGIC_SHARE)
    + average_damage(attack - stats.res - (bonus.res or 0)) * MAGIC_SHARE
  return stats.hp / ((damage + 1) * math.clamp(foe.accuracy - avoid_of(stats), 15, 100) / 100)
end

---@param stats Stats
---@param weapon any
---@param foe Yardstick
---@param bare number
---@param unburdened number
---@return number
local function prowess(stats, weapon, foe, bare, unburdened)
  local speed = speed_of(stats, weapon)
  local margin = weapon.might + (combat.is_magical(weapon) and stats.mag - foe.res or stats.str - foe.def)
  local hit = math.clamp(accuracy_of(stats, weapon) - foe.avoid, 10, 100) / 100
  local strikes = (1 + chance_to_double(speed - foe.speed))
    * (#weapon.traits > 0 and table.find(weapon.traits, "brave") and 2 or 1)
  local share = average_damage(margin) * strikes * (1 + crit_of(stats, weapon) / 80) / foe.hp
  -- Damage past a kill is mostly wasted.
  local offence = hit * share / (1 + share / 3)
  local extras = 1 + 0.1 * #weapon.skills + 0.03 * (#weapon.effective + #weapon.slays)
  -- A heavy weapon need not be the one in hand when the enemy comes.
  local burdened = (weapon.bonus and toughness(stats, weapon.bonus, foe) or bare)
    / (1 + chance_to_double(foe.speed - speed))
  return offence ^ 0.8 * (burdened * unburdened) ^ 0.225 * extras * (weapon.uses and 0.5 or 1)
end

---@param sheet Sheet
---@param weapon any No staff.
---@return number worth
---@return boolean is_flexible It strikes both near and far.
local function appraise(sheet, weapon)
  local range = weapon.range
  return prowess(sheet.stats, weapon, sheet.foe, sheet.bare, sheet.unburdened), range.min == 1 and range.max > 1
end

---The rating, with one weapon in place of another.
---@param sheet Sheet
---@param slot? integer One that holds no staff, or the first free one.
---@param weapon? any No staff. Nil leaves the slot empty.
---@return number
function rating.rearmed(sheet, slot, weapon)
  local worths, best, second, flexible = sheet.worths, 0, 0, 0
  for index = 1, math.max(#worths, slot or 0) do
    local worth, is_flexible = worths[index], sheet.is_flexible[index]
    if index == slot and weapon then
      worth, is_flexible = appraise(sheet, weapon)
    elseif index == slot then
      worth = 0
    end
    best, second = math.max(best, worth), math.max(second, math.min(best, worth))
    if is_flexible then flexible = math.max(flexible, worth) end
  end
  local fighting, support = 0.75 * best + 0.03 * second + 0.25 * flexible, (best > 0 and 0.25 or 0.45) * sheet.support
  return (fighting + support + 0.03 * sheet.unburdened ^ 0.5) * sheet.knacks
end

---@param unit Unit
---@param foe Yardstick
---@param sheet? Sheet To overwrite.
---@return Sheet
function rating.sheet(unit, foe, sheet)
  sheet = sheet or { worths = table.create(4), is_flexible = table.create(4) }
  local stats, worths, is_flexible, healing, best_staff =
    units.stats(unit, sheet.stats), sheet.worths, sheet.is_flexible, 0, 0
  sheet.stats, sheet.foe, sheet.bare = stats, foe, toughness(stats, NO_BONUS, foe)
  sheet.unburdened = sheet.bare / (1 + chance_to_double(foe.speed - stats.spd))
  for slot = #worths, #unit.weapons + 1, -1 do
    worths[slot] = nil
  end
  for slot = 1, #unit.weapons do
    local weapon = weapons.ready(unit, slot)
    worths[slot], is_flexible[slot] = 0, false
    if weapon and weapon.staff then
      local amount = weapon.staff.id == "emblem:heal" and math.min(stats.mag + weapon.might, foe.hp * 0.8) or 3
      local total = amount * (weapons.uses_left(unit, slot) or 1) / foe.hp
      healing, best_staff = healing + total, math.max(best_staff, total)
    elseif weapon then
      worths[slot], is_flexible[slot] = appraise(sheet, weapon)
    end
  end
  local knacks = 1 + SKILL_WORTH * #skills.known(unit) + MOVE_WORTH * (stats.mov - 4) + 0.03 * #unit.accessories
  sheet.support = math.sqrt((healing + best_staff) / 2)
  sheet.knacks = knacks * (classes.is_promoted(units.class(unit)) and 1.05 or 1)
  sheet.rating = rating.rearmed(sheet)
  return sheet
end

---About 1 for a unit that is a match for one enemy. Being hurt makes no difference.
---@param unit Unit
---@param foe Yardstick
---@return number
function rating.of(unit, foe)
  scratch = rating.sheet(unit, foe, scratch)
  return scratch.rating
end

return rating
