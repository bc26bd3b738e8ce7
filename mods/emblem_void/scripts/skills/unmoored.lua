-- Adds `power` to the MOV of a unit that has learned it.
local rl = require("riftloom")
local skills = require("emblem.lib.skills")

local effect = skills:define({})

---@type table<string, integer>
local POWERS = {}
for _, skill in ipairs(rl.list("emblem:skill")) do
  POWERS[skill.id] = skill.script == effect.id and skill.power or nil
end

rl.on("emblem:stats", function(stats, unit)
  if not unit.skills then return end
  for _, id in ipairs(unit.skills) do
    stats.mov = stats.mov + (POWERS[id] or 0)
  end
end, { scope = "emblem:altered" })

return effect
