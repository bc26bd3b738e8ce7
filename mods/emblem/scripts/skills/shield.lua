-- A physical hit taken deals `power` percent of its damage.
local skills = require("emblem.lib.skills")

return skills:define({
  on_struck = function(strike, skill)
    if strike.numbers.magical or not skills.triggers(strike.battle, strike.on, skill) then return end
    strike.damage = math.floor(strike.damage * skill.power / 100)
  end,
})
