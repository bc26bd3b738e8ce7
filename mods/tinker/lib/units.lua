-- One soldier: its attributes, hit points and levels.
local rl = require("riftloom")
local rules = require("tinker.lib.rules")

---@class SquadUnit
---@field id integer
---@field type string A `tinker:unit`.
---@field level integer
---@field xp integer Towards the next level.
---@field hp integer
---@field max_hp integer
---@field gains table<string, integer> Added to its type's attributes.
---@field kills integer
---@field slot? integer Its front left cell in a squad: 1 to 3 is the front row, 7 to 9 the back.
---@field ability? string Takes the place of its type's.
---@field vigour? integer An enemy's percent of the usual hit points,
---@field might? integer and of the usual damage.
---@field revived? boolean
---@field stats UnitStats Only while its squad is derived: see `squads.derive`.

local TYPES = rl.records("tinker:unit")

local units = {}

units.ATTRIBUTES = { "str", "dex", "mag", "ldr", "arm", "wpn" }

---@param unit SquadUnit
---@return any record
function units.type(unit)
  return TYPES[unit.type]
end

---@param type string A `tinker:unit`.
---@return string sprite
function units.portrait(type)
  return TYPES[type].portrait or TYPES[type].sprite
end

---@param unit SquadUnit
---@param name string
---@return integer
function units.attribute(unit, name)
  return TYPES[unit.type].attributes[name] + (unit.gains[name] or 0)
end

---@param unit SquadUnit
---@return integer
local function max_hp(unit)
  return math.max(1, math.floor((20 + 2 * units.attribute(unit, "str")) * (unit.vigour or 100) / 100))
end

---@param id integer
---@param type string
---@param vigour? integer
---@param might? integer
---@return SquadUnit
function units.create(id, type, vigour, might)
  local unit = { id = id, type = rl.get("tinker:unit", type).id, level = 1, xp = 0, kills = 0, gains = {} }
  unit.vigour, unit.might = vigour, might
  unit.max_hp = max_hp(unit)
  unit.hp = unit.max_hp
  return unit
end

---Raises an attribute for good. Current hit points stay as they are.
---@param unit SquadUnit
---@param name string
---@param amount integer
function units.improve(unit, name, amount)
  unit.gains[name] = (unit.gains[name] or 0) + amount
  unit.max_hp = max_hp(unit)
  unit.hp = math.min(unit.hp, unit.max_hp)
end

---@param unit SquadUnit
---@param xp integer
---@param dice Dice
---@return integer levels How many it gained.
function units.train(unit, xp, dice)
  local levels, growth = math.floor((unit.xp + xp) / rules.xp_per_level), TYPES[unit.type].growth
  unit.xp, unit.level = (unit.xp + xp) % rules.xp_per_level, unit.level + levels
  for _ = 1, levels do
    for index, name in ipairs(units.ATTRIBUTES) do
      if dice:chance(rules.grades[growth:sub(index, index)]) then units.improve(unit, name, 1) end
    end
  end
  return levels
end

---@param unit SquadUnit
---@param hp integer
function units.heal(unit, hp)
  unit.hp = math.min(unit.max_hp, unit.hp + hp)
end

---@param unit SquadUnit
---@return any? ability What it does as a leader.
function units.ability(unit)
  local id = unit.ability or TYPES[unit.type].ability
  return id and rl.get("tinker:ability", id)
end

---@param unit SquadUnit
---@return integer units How many it can lead, itself included.
function units.capacity(unit)
  return math.min(9, rules.base_capacity + math.floor(units.attribute(unit, "ldr") / rules.leadership_per_unit))
end

---After a reload it keeps its share of hit points.
---@param unit SquadUnit
function units.refit(unit)
  local max = max_hp(unit)
  if max == unit.max_hp then return end
  unit.hp, unit.max_hp = math.ceil(unit.hp * max / unit.max_hp), max
end

return units
