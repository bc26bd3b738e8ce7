-- Won by lasting through some turns.
local effects = require("emblem.lib.effects")

---@type Objective
local objective = {
  name = "emblem:objective_survive",
  params = { turns = 6 },
  outcome = function(battle, params)
    return battle:turn() > params.turns and "victory" or nil
  end,
}

return effects.objectives:define(objective)
