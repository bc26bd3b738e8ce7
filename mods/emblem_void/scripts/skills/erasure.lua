-- Sets the higher of its owner's STR and MAG against the lower of the foe's DEF and RES.
local rl = require("riftloom")
local skills = require("emblem.lib.skills")

local effect = skills:define({})

-- A skill's own `prepare` does not see the foe.
rl.on("emblem:side_prepared", function(side, foe)
  for _, skill in ipairs(side.skills) do
    if skill.script == effect.id then
      side.power, side.magical = math.max(side.stats.str, side.stats.mag), foe.stats.res < foe.stats.def
    end
  end
end)

return effect
