-- Attacked while healthy, its owner always follows up.
local combat = require("emblem.lib.combat")
local skills = require("emblem.lib.skills")

return skills:define({
  prepare = function(side)
    if not side.attacking and not combat.is_low(side) then side.always_doubles = true end
  end,
})
