-- Its bonus always applies.
local combat = require("emblem.lib.combat")
local skills = require("emblem.lib.skills")

return skills:define({
  prepare = function(side, skill)
    combat.add_bonus(side, skill.bonus)
  end,
})
