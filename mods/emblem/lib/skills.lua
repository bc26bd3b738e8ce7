-- Which skills a unit has, and the calling of their scripts.
local classes = require("emblem.lib.classes")
local effects = require("emblem.lib.effects")
local hooks = require("emblem.lib.hooks")
local rl = require("riftloom")
local units = require("emblem.lib.units")

local skills = {}

---@param effect SkillEffect
---@return SkillEffect
function skills:define(effect)
  return effects.skills:define(effect)
end

---@param found any[]
---@param ids? string[]
---@return any[] found
local function add(found, ids)
  if not ids then return found end
  for _, id in ipairs(ids) do
    local skill = rl.get("emblem:skill", id)
    if not table.find(found, skill) then found[#found + 1] = skill end
  end
  return found
end

---@param unit Unit
---@return any[] skills `emblem:skill` records.
function skills.known(unit)
  local found = add({}, classes.skills(units.class(unit), unit.level))
  return add(add(found, units.definition(unit).skills), unit.skills)
end

---The skills that work for it on a cell, with those of the weapon that it holds.
---@param battle EmblemBattle
---@param unit Unit
---@param cell? Cell Its own by default.
---@param weapon? any
---@return any[] skills
function skills.active(battle, unit, cell, weapon)
  local found = hooks.active_skills:fold(skills.known(unit), battle, unit, cell or unit.cell)
  return add(found, weapon and weapon.skills)
end

---@param skill any
---@return SkillEffect
function skills.effect(skill)
  return effects.skills:get(skill.script)
end

---Calls one function of each skill that has it, as `(subject, skill, extra)`.
---@param active any[]
---@param name string
---@param subject any
---@param extra? any
function skills.call(active, name, subject, extra)
  for _, skill in ipairs(active) do
    local handler = effects.skills:get(skill.script)[name]
    if handler then handler(subject, skill, extra) end
  end
end

---Calls one function of each of a unit's skills, as `(battle, unit, skill, extra)`.
---@param battle EmblemBattle
---@param unit Unit
---@param name string
---@param extra? any
function skills.react(battle, unit, name, extra)
  for _, skill in ipairs(skills.active(battle, unit)) do
    local handler = effects.skills:get(skill.script)[name]
    if handler then handler(battle, unit, skill, extra) end
  end
end

---Rolls a skill's chance, and announces it if it comes up.
---@param battle EmblemBattle
---@param owner Side
---@param skill any
---@return boolean
function skills.triggers(battle, owner, skill)
  local chance = skill.chance
  if not chance then return true end
  local percent = math.floor(owner.stats[chance.stat] / chance.divisor)
  if not battle.game:dice("emblem:combat"):chance(percent) then return false end
  skills.announce(battle, owner.unit, skill)
  return true
end

---@param battle EmblemBattle
---@param unit Unit
---@param skill any
function skills.announce(battle, unit, skill)
  battle:report(unit, { type = "emblem:skill_used", skill = skill.name })
end

---@param unit Unit
---@param skill any
---@return Plain
function skills.recall(unit, skill)
  return unit.memory and unit.memory[skill.id]
end

---Keeps a value until the battle ends.
---@param unit Unit
---@param skill any
---@param value Plain
function skills.remember(unit, skill, value)
  unit.memory = unit.memory or {}
  unit.memory[skill.id] = value
end

return skills
