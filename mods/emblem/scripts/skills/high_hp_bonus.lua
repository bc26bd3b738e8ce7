-- Its bonus applies to a combat begun above `power` percent of its HP.
local combat = require("emblem.lib.combat")
local skills = require("emblem.lib.skills")

return skills:define({
  prepare = function(side, skill)
    if side.hp > math.floor(side.stats.hp * skill.power / 100) then combat.add_bonus(side, skill.bonus) end
  end,
})
