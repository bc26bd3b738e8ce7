-- A hit deals `power` percent of its damage.
local skills = require("emblem.lib.skills")

return skills:define({
  on_hit = function(strike, skill)
    if not skills.triggers(strike.battle, strike.by, skill) then return end
    strike.damage = math.floor(strike.damage * skill.power / 100)
  end,
})
