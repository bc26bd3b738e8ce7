-- What a class gives, counting the class that it was promoted from.
local rl = require("riftloom")
local rules = require("emblem.lib.rules")

---@class Stats
---@field hp integer
---@field str integer
---@field mag integer
---@field skl integer
---@field spd integer
---@field def integer
---@field res integer
---@field lck integer
---@field mov integer

local classes = {}

classes.STATS = { "hp", "str", "mag", "skl", "spd", "def", "res", "lck", "mov" }
classes.GROWING = { "hp", "str", "mag", "skl", "spd", "def", "res", "lck" }

---@param class any
---@return any? earlier
local function earlier_of(class)
  return class.promoted_from and rl.get("emblem:class", class.promoted_from)
end

---@type table<string, Stats>
local BASES = {}
for _, class in ipairs(rl.list("emblem:class")) do
  local bases, earlier = table.clone(class.bases), earlier_of(class)
  for _, stat in ipairs(earlier and classes.STATS or {}) do
    bases[stat] = bases[stat] + earlier.bases[stat]
  end
  BASES[class.id] = bases
end

---@param id string
---@return Stats
function classes.bases(id)
  return BASES[id]
end

---@param class any
---@return boolean
function classes.is_promoted(class)
  return class.promoted or class.promoted_from ~= nil
end

---@param class any
---@return table<string, integer[]> ranges
function classes.growths(class)
  return class.growths or (earlier_of(class) or class).growths or {}
end

---@param class any
---@param level integer
---@return string[] skills
function classes.skills(class, level)
  local known, earlier = {}, earlier_of(class)
  if earlier then
    local catches_up = level >= rules.standard.inherited_skill_level
    for _, skill in ipairs(earlier.skills) do
      if skill.level == 1 or catches_up then known[#known + 1] = skill.id end
    end
  end
  for _, skill in ipairs(class.skills) do
    if skill.level <= level then known[#known + 1] = skill.id end
  end
  return known
end

return classes
