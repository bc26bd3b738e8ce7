-- A hit kills.
local skills = require("emblem.lib.skills")

return skills:define({
  on_hit = function(strike, skill)
    if not skills.triggers(strike.battle, strike.by, skill) then return end
    strike.lethal = true
  end,
})
