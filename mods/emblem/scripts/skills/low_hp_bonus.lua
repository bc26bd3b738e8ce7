-- Its bonus applies to a combat begun at half HP or less.
local combat = require("emblem.lib.combat")
local skills = require("emblem.lib.skills")

return skills:define({
  prepare = function(side, skill)
    if combat.is_low(side) then combat.add_bonus(side, skill.bonus) end
  end,
})
