-- Won by lasting through some turns or beating every wave.
local effects = require("emblem.lib.effects")
local waves = require("emblem.lib.waves")

---@type Objective
local objective = {
  name = "emblem:objective_survive",
  description = "emblem:about_survive",
  params = { turns = 6 },
  outcome = function(battle, params)
    return (battle:turn() > params.turns or waves.are_beaten(battle)) and "victory" or nil
  end,
}

return effects.objectives:define(objective)
