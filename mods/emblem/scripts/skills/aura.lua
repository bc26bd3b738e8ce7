-- Its bonus applies to other allies within its range.
local combat = require("emblem.lib.combat")
local skills = require("emblem.lib.skills")

return skills:define({
  aura = function(side, skill)
    combat.add_bonus(side, skill.bonus)
  end,
})
