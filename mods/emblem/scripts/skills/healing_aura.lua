-- Allies in range heal `power` HP as their phase begins.
local skills = require("emblem.lib.skills")

return skills:define({
  on_phase = function(battle, unit, skill)
    for _, ally in ipairs(battle:allies_within(unit, skill.range)) do
      battle:heal(ally, skill.power, skill.name)
    end
  end,
})
