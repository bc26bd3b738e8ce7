-- A unit's one change of class.
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("emblem.lib.rules").standard
local skills = require("emblem.lib.skills")
local units = require("emblem.lib.units")

---@type table<string, any>
local PROMOTED = {}
for _, class in ipairs(rl.list("emblem:class")) do
  if class.promoted_from then PROMOTED[class.promoted_from] = PROMOTED[class.promoted_from] or class end
end

local promotion = {}

---@param unit Unit
---@return any? class What it would become.
function promotion.target(unit)
  local class = units.class(unit)
  return not class.final and PROMOTED[class.id] or nil
end

---@param unit Unit
---@return Refusal?
function promotion.check(unit)
  if not promotion.target(unit) then return "emblem:cannot_promote" end
  return unit.level < rules.promotion_level and "emblem:level_too_low" or nil
end

---It starts again at level 1, and keeps its growths and every skill that it had.
---@param unit Unit
function promotion.apply(unit)
  local before = skills.known(unit)
  unit.class, unit.level, unit.xp = assert(promotion.target(unit)).id, 1, 0
  for _, skill in ipairs(before) do
    if not list.contains(skills.known(unit), skill) then skills.learn(unit, skill.id) end
  end
  units.fit_health(unit)
  inventory.settle(unit)
end

return promotion
