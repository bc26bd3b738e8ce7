-- Won when no enemy is standing.
local effects = require("emblem.lib.effects")

---@type Objective
local objective = {
  name = "emblem:objective_rout",
  description = "emblem:about_rout",
  outcome = function(battle)
    return battle:is_routed() and "victory" or nil
  end,
}

return effects.objectives:define(objective)
