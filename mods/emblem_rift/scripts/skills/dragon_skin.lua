-- Takes `power` off each hit on its owner, after effectiveness and crits, and leaves at least 1.
local skills = require("emblem.lib.skills")

return skills:define({
  prepare = function(side, skill)
    side.armour = (side.armour or 0) + skill.power
  end,
})
