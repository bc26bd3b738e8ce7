-- Once a battle, a killing blow leaves its owner at 1 HP.
local skills = require("emblem.lib.skills")

return skills:define({
  on_lethal = function(strike, skill)
    local unit = strike.on.unit
    if skills.recall(unit, skill) or not skills.triggers(strike.battle, strike.on, skill) then return end
    skills.remember(unit, skill, true)
    strike.damage = unit.hp - 1
  end,
})
