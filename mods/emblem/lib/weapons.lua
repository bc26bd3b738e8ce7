-- What a unit can do with the weapons and staves that it carries.
local classes = require("emblem.lib.classes")
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("emblem.lib.rules")
local units = require("emblem.lib.units")

local weapons = {}

---@param thresholds integer[]
---@param unit Unit
---@return integer reached How many of them its MAG has reached.
local function steps_of_magic(thresholds, unit)
  if #thresholds == 0 then return 0 end
  local magic, reached = units.stats(unit).mag, 0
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
  return carried and rl.get("emblem:weapon", carried.id)
end

---@param unit Unit
---@param slot integer
---@return integer? uses Nil if there is no limit.
function weapons.uses_left(unit, slot)
  local uses = (weapons.at(unit, slot) or {}).uses
  return uses and uses + steps_of_magic(rules.standard.extra_uses_at, unit) - (unit.weapons[slot].spent or 0)
end

---@param unit Unit
---@param slot integer
function weapons.spend(unit, slot)
  local carried = unit.weapons[slot]
  if rl.get("emblem:weapon", carried.id).uses then carried.spent = (carried.spent or 0) + 1 end
end

---@param unit Unit
---@param weapon any
---@return boolean
function weapons.can_wield(unit, weapon)
  local class = units.class(unit)
  if weapon.needs_mastery then return classes.is_promoted(class) and class.weapons[1] == weapon.type end
  return table.find(class.weapons, weapon.type) ~= nil
end

---The weapon or staff in a slot, if the unit can wield it and it has uses left.
---@param unit Unit
---@param slot integer
---@return any? weapon
function weapons.ready(unit, slot)
  local weapon = weapons.at(unit, slot)
  if not weapon or (unit.side == "player" and not weapons.can_wield(unit, weapon)) then return nil end
  if weapon.uses and weapons.uses_left(unit, slot) <= 0 then return nil end
  return weapon
end

---@param unit Unit
---@param weapon any
---@return integer min
---@return integer max
function weapons.range(unit, weapon)
  return weapon.range.min, weapon.range.max + steps_of_magic(weapon.range_grows_at, unit)
end

---@param weapon any
---@return string sprite
function weapons.icon(weapon)
  return weapon.icon or rl.get("emblem:weapon_type", weapon.type).icon
end

---The plain weapon some tiers above this one, as far as its line goes. Any other weapon stays as it is.
---@param id string
---@param tiers integer
---@return string id
function weapons.upgraded(id, tiers)
  local weapon = rl.get("emblem:weapon", id)
  if not weapon.tier or tiers <= 0 then return id end
  local better = list.best(rl.list("emblem:weapon"), function(other)
    local fits = other.type == weapon.type and other.tier and other.tier > weapon.tier
    return fits and other.tier <= weapon.tier + tiers and other.tier or nil
  end)
  return better and better.id or id
end

return weapons
