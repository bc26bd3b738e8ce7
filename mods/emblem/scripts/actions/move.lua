-- Walks to a cell within reach, once a phase.
local actions = require("emblem.lib.actions")
local movement = require("emblem.lib.movement")
local units = require("emblem.lib.units")

return actions:define({
  free = true,
  fields = { to = "integer" },
  list = function(battle, unit, add)
    local reach = movement.reach(battle, unit)
    for index = 2, #reach do
      add({ to = reach[index] })
    end
  end,
  check = function(battle, unit, command)
    if movement.can_reach(battle, unit, command.to) then return nil end
    return units.can_move(unit) and "emblem:out_of_reach" or "emblem:cannot_move"
  end,
  apply = function(battle, unit, command)
    local from, steps = unit.cell, unit.steps
    local can_go_back = movement.walk(battle, unit, command.to) and unit.side == "player"
    battle.data.last_move = can_go_back and { unit = unit.id, from = from, steps = steps } or nil
  end,
})
