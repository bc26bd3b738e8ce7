-- A lead of `power` in speed earns a follow-up.
local skills = require("emblem.lib.skills")

return skills:define({
  prepare = function(side, skill)
    side.double_lead = skill.power
  end,
})
