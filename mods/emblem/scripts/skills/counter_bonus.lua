-- Its bonus applies when its owner is attacked.
local combat = require("emblem.lib.combat")
local skills = require("emblem.lib.skills")

return skills:define({
  prepare = function(side, skill)
    if not side.attacking then combat.add_bonus(side, skill.bonus) end
  end,
})
