-- When attacking, its bonus applies once for each ally in range.
local combat = require("emblem.lib.combat")
local skills = require("emblem.lib.skills")

return skills:define({
  prepare = function(side, skill, battle)
    if not side.attacking then return end
    for _ in ipairs(battle:allies_within(side.unit, skill.range, side.cell)) do
      combat.add_bonus(side, skill.bonus)
    end
  end,
})
