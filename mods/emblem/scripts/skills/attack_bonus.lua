-- Its bonus applies to a combat that its owner starts.
local combat = require("emblem.lib.combat")
local skills = require("emblem.lib.skills")

return skills:define({
  prepare = function(side, skill)
    if side.attacking then combat.add_bonus(side, skill.bonus) end
  end,
})
