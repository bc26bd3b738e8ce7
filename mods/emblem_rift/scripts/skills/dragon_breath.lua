-- Sets its owner's STR against the foe's RES.
local skills = require("emblem.lib.skills")

return skills:define({
  prepare = function(side)
    side.power, side.magical = side.stats.str, true
  end,
})
