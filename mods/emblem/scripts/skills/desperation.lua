-- Attacking at low HP, its owner follows up before the counter.
local combat = require("emblem.lib.combat")
local skills = require("emblem.lib.skills")

return skills:define({
  prepare = function(side)
    if side.attacking and combat.is_low(side) then side.follows_up_early = true end
  end,
})
