-- A hit taken costs the foe its follow-up.
local skills = require("emblem.lib.skills")

return skills:define({
  on_struck = function(strike, skill)
    if skills.triggers(strike.battle, strike.on, skill) then strike.fight.cancelled[strike.by] = true end
  end,
})
