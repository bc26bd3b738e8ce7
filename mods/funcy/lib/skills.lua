-- Perks and abilities: a `funcy:skill` record holds the figures, and its script the rule.
local rl = require("riftloom")

---@class funcy.Skill
---@field id string
---@field rank integer
---@field cooldown integer Turns until it is ready.
---@field charges? integer

---A skill with `use` takes a turn. Any `on_...` function, `function(floor, power): boolean`, is automatic, and returns
---whether it acted. They are `on_hurt`, `on_arrival` and `on_room`.
---@class funcy.SkillScript: Definition
---@field aimed? boolean It needs a direction.
---@field check? fun(floor: funcy.Floor, power: integer, direction: any): Refusal?
---@field use? fun(floor: funcy.Floor, power: integer, direction: any)
---@field [string] any

---@class funcy.SkillRegistry: Registry
---@field define fun(self: funcy.SkillRegistry, definition: funcy.SkillScript): funcy.SkillScript
local skills = rl.registry("funcy:skill_script", {
  fields = { aimed = "boolean?", check = "function?", use = "function?" },
  open = "^on_",
})

---@param hero funcy.Hero
---@param id string
---@return funcy.Skill?
function skills.learned(hero, id)
  for _, skill in ipairs(hero.skills) do
    if skill.id == id then return skill end
  end
  return nil
end

---@param skill funcy.Skill
---@return any record
---@return funcy.SkillScript script
---@return {power: integer, cooldown: integer} rank
function skills.parts(skill)
  local record = rl.get("funcy:skill", skill.id)
  return record, skills:get(record.script), record.ranks[math.min(skill.rank, #record.ranks)]
end

---Learns a skill, or its next rank.
---@param hero funcy.Hero
---@param id string
function skills.learn(hero, id)
  local skill = skills.learned(hero, id)
  if skill then
    skill.rank = skill.rank + 1
  else
    table.insert(hero.skills, { id = id, rank = 1, cooldown = 0, charges = rl.get("funcy:skill", id).charges and 1 })
  end
end

---@param skill funcy.Skill
---@return Refusal?
---@return table?
function skills.check_ready(skill)
  if skill.cooldown > 0 then return "funcy:cooling_down", { turns = skill.cooldown } end
  return skill.charges == 0 and "funcy:no_charges" or nil, nil
end

---@param skill funcy.Skill
function skills.expend(skill)
  local _, _, rank = skills.parts(skill)
  skill.cooldown, skill.charges = rank.cooldown, skill.charges and skill.charges - 1
end

---@param floor funcy.Floor
---@param reaction string
function skills.react(floor, reaction)
  for _, skill in ipairs(floor.hero.skills) do
    local _, script, rank = skills.parts(skill)
    if script[reaction] and not skills.check_ready(skill) and script[reaction](floor, rank.power) then
      skills.expend(skill)
    end
  end
end

---@param hero funcy.Hero
function skills.recharge(hero)
  for _, skill in ipairs(hero.skills) do
    local most = skills.parts(skill).charges
    skill.charges = most and math.min(most, (skill.charges or 0) + 1)
  end
end

return skills
