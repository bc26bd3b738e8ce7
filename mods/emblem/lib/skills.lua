--!optimize 2
-- The registry of the scripts behind skills: which a unit has, and the calling of them.
local classes = require("emblem.lib.classes")
local hooks = require("emblem.lib.hooks")
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("emblem.lib.rules")
local units = require("emblem.lib.units")

---Each function also gets `skill`, the `emblem:skill` record that holds its figures.
---@class SkillScript: Definition
---@field prepare? fun(side: Side, skill: any, battle: EmblemBattle) Changes its owner's side of a forecast.
---@field face? fun(side: Side, skill: any, foe: Side) The same, once both sides are prepared.
---@field aura? fun(side: Side, skill: any) The same for each ally within the skill's range.
---@field range? fun(weapon: any, skill: any): integer Added to the longest range of its owner's attacks.
---@field on_attack? fun(volley: Volley, skill: any) Its owner's turn in a combat has come.
---@field on_hit? fun(strike: Strike, skill: any)
---@field on_struck? fun(strike: Strike, skill: any) A hit is about to hurt its owner.
---@field on_lethal? fun(strike: Strike, skill: any) A hit is about to kill its owner.
---@field on_phase? fun(battle: EmblemBattle, unit: Unit, skill: any) Its owner's phase begins.
---@field on_acted? fun(battle: EmblemBattle, unit: Unit, skill: any) Its owner has used its action, other than to wait.
---@field on_death? fun(battle: EmblemBattle, unit: Unit, skill: any, death: Death) Its owner has left the map.
---@field can_target? fun(battle: EmblemBattle, unit: Unit, target: Unit, skill: any): boolean Makes it an action on an ally in range.
---@field perform? fun(battle: EmblemBattle, unit: Unit, target: Unit, skill: any)

---@class SkillRegistry: Registry
---@field define fun(self: SkillRegistry, definition: SkillScript): SkillScript
local skills = rl.registry("emblem:skill_script", {
  fields = {
    prepare = "function?",
    face = "function?",
    aura = "function?",
    range = "function?",
    on_attack = "function?",
    on_hit = "function?",
    on_struck = "function?",
    on_lethal = "function?",
    on_phase = "function?",
    on_acted = "function?",
    on_death = "function?",
    can_target = "function?",
    perform = "function?",
  },
})

local RECORDS, DEFINITIONS = rl.records("emblem:skill"), rl.records("emblem:unit")
local NONE = table.freeze({})
local active_hook = hooks.active_skills

---@type table<string, string[]>
local GRANTED = {}
for _, accessory in ipairs(rl.list("emblem:accessory")) do
  GRANTED[accessory.id] = accessory.skills and #accessory.skills > 0 and accessory.skills or nil
end

-- Only a cache, filled once every mod has had its chance to change a script.
---@type table<any, SkillScript>
local scripts = setmetatable({}, {
  __index = function(known, skill)
    known[skill] = skills:get(skill.script)
    return known[skill]
  end,
})

-- Only caches, of frozen lists: by class and level, by a list and the id of a skill that is added to it, and by the name
-- of a function and a list.
local taught, extended, picked = {}, { [NONE] = {} }, {}

---@param found any[] Left as it is.
---@param ids string[]
---@return any[] more
local function with(found, ids)
  for index = 1, #ids do
    local known, id = extended[found], ids[index]
    local more = known and known[id]
    if not more then
      more = list.contains(found, RECORDS[id]) and found
        or table.freeze(list.extend(table.clone(found), { RECORDS[id] }))
      if known then
        known[id], extended[more] = more, extended[more] or {}
      end
    end
    found = more
  end
  return found
end

---@param unit Unit
---@return any[] skills `emblem:skill` records. Do not change the list.
function skills.known(unit)
  local definition, level, learned = unit.definition, unit.level, unit.skills
  definition = definition and DEFINITIONS[definition]
  local class = unit.class or definition.class
  local by_level = taught[class]
  local found = by_level and by_level[level]
  if not found then
    found, by_level = with(NONE, classes.skills(units.class(unit), level)), by_level or {}
    taught[class], by_level[level] = by_level, found
  end
  if definition and #definition.skills > 0 then found = with(found, definition.skills) end
  return learned and with(found, learned) or found
end
local known_by = skills.known

---@param unit Unit
---@return any[] skills
local function unsealed(unit)
  local boon = unit.boon
  return boon and boon.no_lord_skills and units.class(unit).lord and with(NONE, unit.skills or NONE) or known_by(unit)
end

---@param found any[]
---@param unit Unit
---@return any[] skills
local function with_worn(found, unit)
  local worn = unit.accessories
  for index = 1, #worn do
    local granted = GRANTED[worn[index].id]
    if granted then found = with(found, granted) end
  end
  return found
end

---The skills that work for it on a cell, with those of its accessories and of the weapon that it holds.
---@param battle EmblemBattle
---@param unit Unit
---@param cell? Cell Its own by default.
---@param weapon? any
---@return any[] skills Do not change the list.
function skills.active(battle, unit, cell, weapon)
  local found = unsealed(unit)
  if #found > 0 then found = active_hook:fold(found, battle, unit, cell or unit.cell) end
  found = with_worn(found, unit)
  return weapon and #weapon.skills > 0 and with(found, weapon.skills) or found
end

---@param all any[]
---@param name string
---@return any[] skills
local function pick_out(all, name)
  local found = list.filter(all, function(skill)
    return scripts[skill][name]
  end)
  if extended[all] then
    picked[name] = picked[name] or {}
    picked[name][all] = #found > 0 and table.freeze(found) or NONE
  end
  return found
end

---Those of its active skills that have a function. It costs less than `active`, since most units have none.
---@param battle EmblemBattle
---@param unit Unit
---@param name string
---@return any[] skills Do not change the list.
function skills.having(battle, unit, name)
  local own, known = unsealed(unit), picked[name] or NONE
  local all = with_worn(own, unit)
  local found = known[all] or pick_out(all, name)
  if #found == 0 or #own == 0 then return found end
  local working = active_hook:fold(own, battle, unit, unit.cell)
  return working == own and found or pick_out(with_worn(working, unit), name)
end

---@param unit Unit
---@param id string
---@return Refusal?
function skills.check_learn(unit, id)
  local known = skills.known(unit)
  if table.find(known, RECORDS[id]) then return "emblem:skill_known" end
  return #known >= rules.standard.carry.skills and "emblem:too_many_skills" or nil
end

---@param unit Unit
---@param id string
function skills.learn(unit, id)
  unit.skills = unit.skills or {}
  table.insert(unit.skills, id)
end

---@param skill any
---@return SkillScript
function skills.effect(skill)
  return scripts[skill]
end

---Calls one function of each skill that has it, as `(subject, skill, extra)`.
---@param active any[]
---@param name string
---@param subject any
---@param extra? any
function skills.call(active, name, subject, extra)
  for index = 1, #active do
    local skill = active[index]
    local handler = scripts[skill][name]
    if handler then handler(subject, skill, extra) end
  end
end

---Calls one function of each of a unit's skills, as `(battle, unit, skill, extra)`.
---@param battle EmblemBattle
---@param unit Unit
---@param name string
---@param extra? any
function skills.react(battle, unit, name, extra)
  local active = skills.having(battle, unit, name)
  for index = 1, #active do
    local skill = active[index]
    scripts[skill][name](battle, unit, skill, extra)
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
