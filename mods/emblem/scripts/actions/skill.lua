-- Uses an action skill, such as Dance, on an ally in its range.
local actions = require("emblem.lib.actions")
local list = require("core.lib.list")
local rl = require("riftloom")
local skills = require("emblem.lib.skills")

return actions:define({
  fields = { skill = "string", target = "integer" },
  list = function(battle, unit, add)
    for _, skill in ipairs(skills.active(battle, unit)) do
      for _, ally in ipairs(skills.effect(skill).can_target and battle:allies_within(unit, skill.range) or {}) do
        add({ skill = skill.id, target = ally.id })
      end
    end
  end,
  check = function(battle, unit, command)
    local skill = list.find(skills.active(battle, unit), function(known)
      return known.id == command.skill
    end)
    local can_target = skill and skills.effect(skill).can_target
    if not skill or not can_target then return "emblem:no_such_skill" end
    local ally = battle:unit(command.target)
    if not ally or not list.contains(battle:allies_within(unit, skill.range), ally) then
      return "emblem:no_such_target"
    end
    return not can_target(battle, unit, ally, skill) and "emblem:no_effect" or nil
  end,
  apply = function(battle, unit, command)
    local skill = rl.get("emblem:skill", command.skill)
    skills.announce(battle, unit, skill)
    skills.effect(skill).perform(battle, unit, battle:unit(command.target) --[[@as Unit]], skill)
  end,
})
