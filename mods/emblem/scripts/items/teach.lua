-- Teaches a skill.
local effects = require("emblem.lib.effects")
local rl = require("riftloom")
local skills = require("emblem.lib.skills")

---@type ItemEffect
local effect = {
  params = { skill = "emblem:guard" },
  check = function(unit, params)
    return skills.check_learn(unit, params.skill)
  end,
  apply = function(unit, _, params, battle)
    skills.learn(unit, params.skill)
    if battle then
      battle:report(unit, { type = "emblem:learned", skill = rl.get("emblem:skill", params.skill).name })
    end
  end,
}

return effects.items:define(effect)
