--!optimize 2
-- The combat formula. It knows nothing of maps or dice: two sides go in, and their numbers come out.
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("emblem.lib.rules").standard

---@class Bonus
---@field attack integer
---@field defence integer
---@field def integer
---@field res integer
---@field hit integer
---@field avoid integer
---@field crit integer
---@field speed integer

---One party to a combat, as it stands before any strike.
---@class Side
---@field stats Stats
---@field hp integer
---@field move_type string
---@field creatures string[]
---@field mastery boolean
---@field weapon? any Shaped like an `emblem:weapon`.
---@field terrain {avoid: integer, def: integer}
---@field bonus Bonus
---@field attacking boolean
---@field helpless? boolean It cannot counter.
---@field ignores_cover? boolean Its target's terrain gives no avoid.
---@field always_doubles? boolean
---@field never_doubled? boolean
---@field double_lead? integer In place of the usual one.
---@field no_weakness? boolean Nothing is effective against it.
---@field no_triangle? boolean Neither side has an advantage.
---@field always_hit? boolean
---@field fixed_strikes? integer It strikes this often in one go, whatever its speed.
---@field power? integer In place of STR or MAG.
---@field magical? boolean In place of its weapon's nature: whether it strikes RES.
---@field armour? integer Taken off each hit on it, after a crit. A hit that hurts still deals 1.
---@field strikes_first? boolean
---@field follows_up_early? boolean
---@field minds_foe? boolean A skill or a hook may change it for each foe.
---@field unit Unit In a battle: who it is,
---@field cell Cell where it stands,
---@field skills any[] and the skills that work for it there.

---What one side would do, with the terms that explain it.
---@class Numbers
---@field damage integer Of one hit.
---@field force? integer The same, before the target's `armour`.
---@field hit integer
---@field crit integer
---@field strikes integer In all. 0 if it cannot strike.
---@field volley? integer Strikes each time that its turn comes.
---@field doubles? boolean
---@field magical? boolean
---@field effective? boolean
---@field slays? boolean
---@field edge? integer The triangle: 1, 0 or -1.
---@field attack? integer
---@field guard? integer
---@field accuracy? integer
---@field avoid? integer
---@field speed? integer

local STRENGTH_PER_WEIGHT = rules.strength_per_weight
local FAMILIES = rl.records("emblem:weapon_type")
---@type Numbers
local NOTHING = table.freeze({ damage = 0, hit = 0, crit = 0, strikes = 0 })
-- stylua: ignore
local BLANK = {
  damage = 0, force = 0, hit = 0, crit = 0, strikes = 0, volley = 0, doubles = false, magical = false, effective = false,
  slays = false, edge = 0, attack = 0, guard = 0, accuracy = 0, avoid = 0, speed = 0,
}
local NO_BONUS = { attack = 0, defence = 0, def = 0, res = 0, hit = 0, avoid = 0, crit = 0, speed = 0 }
local NO_EDGE = { damage = 0, hit = 0 }

local combat = {}

---@return Bonus
function combat.no_bonus()
  return table.clone(NO_BONUS)
end

---@param side Side
---@param bonus? table<string, integer>
function combat.add_bonus(side, bonus)
  if not bonus then return end
  local total = side.bonus
  total.attack, total.defence = total.attack + (bonus.attack or 0), total.defence + (bonus.defence or 0)
  total.def, total.res = total.def + (bonus.def or 0), total.res + (bonus.res or 0)
  total.hit, total.avoid = total.hit + (bonus.hit or 0), total.avoid + (bonus.avoid or 0)
  total.crit, total.speed = total.crit + (bonus.crit or 0), total.speed + (bonus.speed or 0)
end

---@param side Side
---@param damage integer
---@return integer damage What is left of a hit on it after its `armour`.
function combat.through_armour(side, damage)
  return side.armour and damage > 0 and math.max(1, damage - side.armour) or damage
end

---@param side Side
---@return boolean
function combat.is_low(side)
  return side.hp * 2 <= side.stats.hp
end

---@type table<string, table<string, integer>>
local EDGES = {}
for id, family in pairs(FAMILIES) do
  EDGES[id] = {}
  for _, other in ipairs(rl.list("emblem:weapon_type")) do
    EDGES[id][other.id] = list.contains(family.beats, other.id) and 1 or list.contains(other.beats, id) and -1 or 0
  end
end

---The lists of a weapon and its type, as sets.
---@class Nature
---@field reaver boolean
---@field steady boolean
---@field sunder boolean
---@field brave boolean
---@field magical boolean
---@field edges table<string, integer> In the triangle, against each type of weapon.
---@field effective table<string, boolean>
---@field slays table<string, boolean>

---@param weapon any
---@return Nature
local function describe(weapon)
  local family, traits = FAMILIES[weapon.type], weapon.traits
  return {
    reaver = list.contains(traits, "reaver"),
    steady = list.contains(traits, "steady"),
    sunder = list.contains(traits, "sunder"),
    brave = list.contains(traits, "brave"),
    magical = family.magical or list.contains(traits, "magic"),
    edges = EDGES[weapon.type],
    effective = list.to_set(list.extend(table.clone(weapon.effective), family.effective)),
    slays = list.to_set(list.extend(table.clone(weapon.slays), family.slays)),
  }
end

---@type table<string, Nature>
local NATURES = {}
for _, weapon in ipairs(rl.list("emblem:weapon")) do
  NATURES[weapon.id] = describe(weapon)
end

---@param weapon any
---@return boolean
function combat.is_magical(weapon)
  return (NATURES[weapon.id] or describe(weapon)).magical
end

-- These four are locals too, so that Luau inlines them in `numbers`.

---@param stats Stats
---@param weapon? any
---@return integer
local function speed_of(stats, weapon)
  local burden = (weapon and weapon.weight or 0) - math.floor(stats.str / STRENGTH_PER_WEIGHT)
  return stats.spd - math.max(0, burden)
end

---@param stats Stats
---@param weapon? any
---@return integer
function combat.speed(stats, weapon)
  return speed_of(stats, weapon)
end

---@param stats Stats
---@param weapon any
---@return integer
local function accuracy_of(stats, weapon)
  return weapon.hit + 2 * stats.skl + stats.lck
end

---@param stats Stats
---@param weapon any
---@return integer
function combat.accuracy(stats, weapon)
  return accuracy_of(stats, weapon)
end

---@param stats Stats
---@return integer
local function avoid_of(stats)
  return 2 * stats.spd + stats.lck
end

---@param stats Stats
---@return integer
function combat.avoid(stats)
  return avoid_of(stats)
end

---@param stats Stats
---@param weapon any
---@return integer
local function crit_of(stats, weapon)
  return math.floor(stats.skl / 2) + weapon.crit
end

---@param stats Stats
---@param weapon any
---@return integer
function combat.crit(stats, weapon)
  return crit_of(stats, weapon)
end

---@param caster Stats
---@param target Stats
---@param staff any
---@return integer percent The chance that a status staff takes hold.
function combat.staff_hit(caster, target, staff)
  return math.clamp(2 * caster.mag + staff.hit - 2 * target.res - target.lck, 0, 100)
end

---@param side Side
---@param foe Side
---@param nature Nature Of the side's weapon.
---@return integer edge
---@return {damage: integer, hit: integer} worth
local function triangle(side, foe, nature)
  local other = foe.weapon
  if not other then return 0, NO_EDGE end
  local edge = nature.edges[other.type]
  if nature.reaver then edge = -edge end
  if edge == 0 or (edge < 0 and nature.steady) or side.no_triangle or foe.no_triangle then return 0, NO_EDGE end
  local worth = side.mastery and rules.mastered_triangle or rules.triangle
  return edge, edge > 0 and worth.advantage or worth.disadvantage
end

---@param nature Nature
---@param foe Side
---@return boolean
local function slays(nature, foe)
  for _, creature in ipairs(foe.creatures) do
    if nature.slays[creature] then return true end
  end
  return false
end

---Flat modifiers go on after the first clamp, so they count in full even against a hopeless target.
---@param base integer
---@param flat integer
---@return integer
local function percentage(base, flat)
  return math.clamp(math.clamp(base, 0, 100) + flat, 0, 100)
end

---@param side Side
---@param foe Side
---@param into? Numbers
---@return Numbers
local function numbers(side, foe, into)
  local weapon, stats, bonus = side.weapon, side.stats, side.bonus
  local foe_stats, foe_bonus, cover, fixed_strikes = foe.stats, foe.bonus, foe.terrain, side.fixed_strikes
  local nature = NATURES[weapon.id] or describe(weapon)
  local edge, worth = triangle(side, foe, nature)

  local magical = side.magical
  if magical == nil then magical = nature.magical end
  local effective = nature.effective[foe.move_type] and not foe.no_weakness or false
  local might = weapon.might * (effective and rules.effective_multiplier or 1)
  local attack = (side.power or magical and stats.mag or stats.str) + might + worth.damage
  local guard = magical and foe_stats.res or foe_stats.def
  if nature.sunder then guard = math.floor(guard / 2) end
  guard = guard + cover.def
  local flat_guard = foe_bonus.defence + (magical and foe_bonus.res or foe_bonus.def)
  local damage = math.max(0, math.max(0, attack - guard) + bonus.attack - flat_guard)
  local slaying = #foe.creatures > 0 and not foe.no_weakness and slays(nature, foe)
  if slaying then damage = damage * rules.slay_multiplier end

  local accuracy = accuracy_of(stats, weapon) + worth.hit
  local avoid = avoid_of(foe_stats) + (side.ignores_cover and math.min(0, cover.avoid) or cover.avoid)
  local speed = speed_of(stats, weapon) + bonus.speed
  local lead = speed - speed_of(foe_stats, foe.weapon) - foe_bonus.speed
  local doubles = (lead >= (side.double_lead or rules.double_lead) or side.always_doubles)
    and not (foe.never_doubled or fixed_strikes)
  local volley = fixed_strikes or nature.brave and 2 or 1
  local found = into or table.clone(BLANK)
  found.damage, found.force = foe.armour and combat.through_armour(foe, damage) or damage, damage
  found.hit = foe.always_hit and 100 or percentage(accuracy - avoid, bonus.hit - foe_bonus.avoid)
  found.crit = percentage(crit_of(stats, weapon) - foe_stats.lck, bonus.crit)
  found.strikes, found.volley, found.doubles = doubles and 2 * volley or volley, volley, doubles or false
  found.magical, found.effective, found.slays, found.edge = magical, effective, slaying, edge
  found.attack, found.guard = attack + bonus.attack, guard + flat_guard
  found.accuracy, found.avoid, found.speed = accuracy + bonus.hit, avoid + foe_bonus.avoid, speed
  return found
end

---@param side Side
---@return boolean
local function is_armed(side)
  local weapon = side.weapon
  return weapon ~= nil and not weapon.staff and not side.helpless
end

---@param attacker Side
---@param defender Side
---@param distance integer
---@param for_attack? table Tables to overwrite in place of new ones, for a caller that makes many forecasts.
---@param for_counter? table
---@return Numbers attack
---@return Numbers counter
function combat.forecast(attacker, defender, distance, for_attack, for_counter)
  local range = is_armed(defender) and defender.weapon.range
  local counters = range and distance >= range.min and distance <= range.max
  return is_armed(attacker) and numbers(attacker, defender, for_attack) or NOTHING,
    counters and numbers(defender, attacker, for_counter) or NOTHING
end

return combat
