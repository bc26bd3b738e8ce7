-- Its owner strikes exactly `power` times, attacking or countering.
local skills = require("emblem.lib.skills")

return skills:define({
  prepare = function(side, skill)
    side.fixed_strikes = skill.power
  end,
})
