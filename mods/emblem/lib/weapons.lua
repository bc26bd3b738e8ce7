--!optimize 2
-- What a unit can do with the weapons and staves that it carries.
local classes = require("emblem.lib.classes")
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("emblem.lib.rules")
local units = require("emblem.lib.units")

local RECORDS, DEFINITIONS = rl.records("emblem:weapon"), rl.records("emblem:unit")
local class_of = units.class

---@type table<any, table<string, boolean>>
local WIELDS = {}
for _, class in ipairs(rl.list("emblem:class")) do
  WIELDS[class] = list.to_set(class.weapons)
end

local weapons = {}

weapons.FORGED_FIGURES = { "might", "crit", "hit", "weight" }

-- Only a cache: each weapon's record as it has been forged, by `key_of` the steps.
local forgings = {}

---@param steps table<string, integer>
---@return integer key The same for the same steps.
local function key_of(steps)
  return (((steps.might or 0) * 256 + (steps.crit or 0)) * 256 + (steps.hit or 0)) * 256 + (steps.weight or 0)
end

---The record of a weapon, with its forging. Do not change it.
---@param carried Carried
---@return any weapon
function weapons.of(carried)
  local record, forged = RECORDS[carried.id], carried.forged
  if not forged then return record end
  local known, key = forgings[record] or {}, key_of(forged)
  if known[key] then return known[key] end
  local weapon = table.clone(record)
  for _, figure in ipairs(weapons.FORGED_FIGURES) do
    weapon[figure] = math.max(0, weapon[figure] + (forged[figure] or 0) * rules.standard.forge.figures[figure].step)
  end
  forgings[record], known[key] = known, weapon
  return weapon
end

---@param thresholds integer[]
---@param unit Unit
---@return integer reached How many of them its MAG has reached.
local function steps_of_magic(thresholds, unit)
  if #thresholds == 0 then return 0 end
  local magic, reached = units.stat(unit, "mag"), 0
  for _, threshold in ipairs(thresholds) do
    if magic >= threshold then reached = reached + 1 end
  end
  return reached
end

---@param unit Unit
---@param slot integer
---@return any? weapon
function weapons.at(unit, slot)
  local carried = unit.weapons[slot]
  return carried and weapons.of(carried)
end

---@param unit Unit
---@param slot integer
---@return integer? uses Nil if there is no limit.
function weapons.uses_left(unit, slot)
  local carried = unit.weapons[slot]
  local weapon = carried and RECORDS[carried.id]
  if not weapon or not weapon.uses then return nil end
  local extra = weapon.fixed_uses and 0 or steps_of_magic(rules.standard.extra_uses_at, unit)
  return weapon.uses + extra - (carried.spent or 0)
end

---@param unit Unit
---@param slot integer
function weapons.spend(unit, slot)
  local carried = unit.weapons[slot]
  if RECORDS[carried.id].uses then carried.spent = (carried.spent or 0) + 1 end
end

---@param unit Unit
---@param type string
---@return boolean
function weapons.knows_type(unit, type)
  return WIELDS[class_of(unit)][type] or false
end

---@param unit Unit
---@param weapon any
---@return boolean
function weapons.can_wield(unit, weapon)
  local class = class_of(unit)
  if weapon.needs_mastery then return classes.is_promoted(class) and class.weapons[1] == weapon.type end
  return WIELDS[class][weapon.type] or false
end

---@param unit Unit
---@return boolean
function weapons.has_staff(unit)
  for _, carried in ipairs(unit.weapons) do
    if RECORDS[carried.id].staff then return true end
  end
  return false
end

-- Only a cache, by the ids of a class and a weapon: its record, or false if the class cannot wield it.
local wielded = {}
for _, class in ipairs(rl.list("emblem:class")) do
  wielded[class.id] = {}
end

---@param unit Unit
---@param id string
---@return any|false record
local function if_wielded(unit, id)
  local known = wielded[unit.class or DEFINITIONS[unit.definition].class]
  local record = known[id]
  if record ~= nil then return record end
  known[id] = weapons.can_wield(unit, RECORDS[id]) and RECORDS[id]
  return known[id]
end

---The weapon or staff in a slot, if the unit can wield it and it has uses left.
---@param unit Unit
---@param slot integer
---@return any? weapon
function weapons.ready(unit, slot)
  local carried = unit.weapons[slot]
  if not carried then return nil end
  local record = unit.side ~= "player" and RECORDS[carried.id] or if_wielded(unit, carried.id)
  if not record then return nil end
  local uses = record.uses
  if uses and (carried.spent or 0) >= uses and weapons.uses_left(unit, slot) <= 0 then return nil end
  return carried.forged and weapons.of(carried) or record
end

---@param unit Unit
---@param weapon any
---@return integer min
---@return integer max
function weapons.range(unit, weapon)
  local range = weapon.range
  local max = range.max
  if #weapon.range_grows_at > 0 then max = max + steps_of_magic(weapon.range_grows_at, unit) end
  if weapon.range_per_magic then max = math.max(max, math.floor(units.stat(unit, "mag") / weapon.range_per_magic)) end
  return range.min, max
end

---@param weapon any
---@return string sprite
function weapons.icon(weapon)
  return weapon.icon or rl.get("emblem:weapon_type", weapon.type).icon
end

---@type table<string, any[]>, table<string, any[]>
local OF_TYPE, PLAIN = {}, {}
for _, weapon in ipairs(rl.list("emblem:weapon")) do
  OF_TYPE[weapon.type] = list.extend(OF_TYPE[weapon.type] or {}, { weapon })
  if weapon.tier then PLAIN[weapon.type] = list.extend(PLAIN[weapon.type] or {}, { weapon }) end
end

---@param type string
---@return any[] weapons
function weapons.of_type(type)
  return OF_TYPE[type] or {}
end

---The best plain weapon of a type, up to a tier.
---@param type string
---@param tier integer
---@return string? id
function weapons.plain(type, tier)
  local best = nil
  for _, weapon in ipairs(PLAIN[type] or {}) do
    if weapon.tier <= tier and not (best and best.tier >= weapon.tier) then best = weapon end
  end
  return best and best.id
end

---@param level integer
---@return integer tier Of the weapons that a generated unit of that level holds.
function weapons.tier_for(level)
  local tier = 0
  for _, from in ipairs(rules.standard.weapon_tier_levels) do
    if level >= from then tier = tier + 1 end
  end
  return math.max(1, tier)
end

---The plain weapon some tiers above this one, as far as its line goes. Any other weapon stays as it is.
---@param id string
---@param tiers integer
---@return string id
function weapons.upgraded(id, tiers)
  local weapon = rl.get("emblem:weapon", id)
  if not weapon.tier or tiers <= 0 then return id end
  return weapons.plain(weapon.type, weapon.tier + tiers) or id
end

return weapons
