-- Sets the higher of its owner's STR and MAG against the lower of the foe's DEF and RES.
local skills = require("emblem.lib.skills")

---@type SkillScript
local effect = {
  face = function(side, _, foe)
    side.power, side.magical = math.max(side.stats.str, side.stats.mag), foe.stats.res < foe.stats.def
  end,
}

return skills:define(effect)
