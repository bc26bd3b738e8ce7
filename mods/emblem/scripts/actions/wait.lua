-- Ends a unit's turn where it stands. Declining the move left after an action does not count as waiting there.
local actions = require("emblem.lib.actions")
local hooks = require("emblem.lib.hooks")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")

return actions:define({
  free = true,
  check = function(_, unit)
    return units.is_done(unit) and "emblem:cannot_act" or nil
  end,
  apply = function(battle, unit)
    local is_action = units.can_act(unit)
    actions.spend(battle, unit)
    if not is_action or unit.side ~= "player" then return end
    terrain.react(battle, unit.cell, "on_wait", unit)
    hooks.waited:fire(battle, unit)
  end,
})
