-- A hit adds the target's RES to its damage, and drains.
local skills = require("emblem.lib.skills")

return skills:define({
  on_hit = function(strike, skill)
    if not skills.triggers(strike.battle, strike.by, skill) then return end
    strike.damage = strike.damage + strike.on.stats.res
    strike.drains = true
  end,
})
