-- Won when no boss is standing.
local effects = require("emblem.lib.effects")
local list = require("core.lib.list")
local units = require("emblem.lib.units")

---@type Objective
local objective = {
  name = "emblem:objective_defeat_boss",
  description = "emblem:about_defeat_boss",
  outcome = function(battle)
    return not list.find(battle:side("enemy"), units.is_boss) and "victory" or nil
  end,
}

return effects.objectives:define(objective)
