-- Adds `power` to the MOV of a unit that has learned it.
local rl = require("riftloom")
local skills = require("emblem.lib.skills")

local effect = skills:define({})

rl.on("emblem:stats", function(stats, unit)
  if not unit.skills then return end
  for _, id in ipairs(unit.skills) do
    local skill = rl.get("emblem:skill", id)
    if skill.script == effect.id then stats.mov = stats.mov + skill.power end
  end
end)

return effect
