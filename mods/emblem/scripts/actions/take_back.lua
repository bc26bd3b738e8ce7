-- Undoes the last move, if nothing has come of it and nothing has happened since.
local actions = require("emblem.lib.actions")

return actions:define({
  free = true,
  check = function(battle, unit)
    local move = battle.data.last_move
    return not (move and move.unit == unit.id) and "emblem:nothing_to_take_back" or nil
  end,
  apply = function(battle, unit)
    local move = battle.data.last_move --[[@as table]]
    unit.cell, unit.moved, unit.steps, battle.data.last_move = move.from, nil, move.steps, nil
    battle:report(unit, { type = "emblem:move_taken_back" })
  end,
})
