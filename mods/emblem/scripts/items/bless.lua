-- Puts its user under a status for some turns.
local effects = require("emblem.lib.effects")

---@type ItemEffect
local effect = {
  params = { status = "emblem:warded", turns = 3 },
  check = function(_, _, battle)
    return not battle and "emblem:battle_only" or nil
  end,
  apply = function(unit, _, params, battle)
    if battle then battle:afflict(unit, params.status, params.turns) end
  end,
}

return effects.items:define(effect)
