-- Attacked at low HP, its owner strikes first.
local combat = require("emblem.lib.combat")
local skills = require("emblem.lib.skills")

return skills:define({
  prepare = function(side)
    if not side.attacking and combat.is_low(side) then side.strikes_first = true end
  end,
})
