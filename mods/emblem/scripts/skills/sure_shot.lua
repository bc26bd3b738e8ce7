-- The target's terrain gives it no avoid.
local skills = require("emblem.lib.skills")

return skills:define({
  prepare = function(side)
    side.ignores_cover = true
  end,
})
