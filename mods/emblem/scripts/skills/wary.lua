-- Foes never follow up.
local skills = require("emblem.lib.skills")

return skills:define({
  prepare = function(side)
    side.never_doubled = true
  end,
})
