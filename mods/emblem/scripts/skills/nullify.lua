-- Weapons that are effective against its sort, or slay it, count as ordinary.
local skills = require("emblem.lib.skills")

return skills:define({
  prepare = function(side)
    side.no_weakness = true
  end,
})
