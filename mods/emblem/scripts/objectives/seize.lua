-- Won when the boss is dead and a lord takes the throne.
local effects = require("emblem.lib.effects")
local units = require("emblem.lib.units")

---@type Objective
local objective = {
  name = "emblem:objective_seize",
  description = "emblem:about_seize",
  goal = "throne",
  action = "emblem:seize",
  check = function(battle, unit)
    if not units.class(unit).lord then return "emblem:only_lords_seize" end
    return battle:has_boss() and "emblem:boss_stands" or nil
  end,
  apply = function(battle)
    battle.data.seized = true
  end,
  outcome = function(battle)
    return battle.data.seized and "victory" or nil
  end,
}

return effects.objectives:define(objective)
