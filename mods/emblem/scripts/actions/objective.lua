-- Does what the objective asks on its goal: seizes the throne, or escapes.
local actions = require("emblem.lib.actions")
local phases = require("emblem.lib.phases")
local terrain = require("emblem.lib.terrain")

return actions:define({
  check = function(battle, unit)
    local objective = phases.objective(battle)
    if not objective.apply or not terrain.is(battle, unit.cell, objective.goal) then return "emblem:not_on_goal" end
    return objective.check and objective.check(battle, unit)
  end,
  apply = function(battle, unit)
    phases.objective(battle).apply(battle, unit)
  end,
})
