-- Won when no boss is standing.
local effects = require("emblem.lib.effects")

---@type Objective
local objective = {
  name = "emblem:objective_defeat_boss",
  description = "emblem:about_defeat_boss",
  outcome = function(battle)
    return not battle:has_boss() and "victory" or nil
  end,
}

return effects.objectives:define(objective)
