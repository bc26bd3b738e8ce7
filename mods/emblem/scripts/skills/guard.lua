-- Its bonus applies with an ally in range.
local combat = require("emblem.lib.combat")
local skills = require("emblem.lib.skills")

return skills:define({
  prepare = function(side, skill, battle)
    if #battle:allies_within(side.unit, skill.range, side.cell) > 0 then combat.add_bonus(side, skill.bonus) end
  end,
})
