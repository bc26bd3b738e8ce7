-- Won when everyone still standing has left by an exit.
local effects = require("emblem.lib.effects")

---@type Objective
local objective = {
  name = "emblem:objective_escape",
  description = "emblem:about_escape",
  goal = "exit",
  action = "emblem:escape",
  apply = function(battle, unit)
    battle:remove(unit)
    table.insert(battle.data.escaped, unit)
  end,
  outcome = function(battle)
    return #battle:side("player") == 0 and "victory" or nil
  end,
}

return effects.objectives:define(objective)
