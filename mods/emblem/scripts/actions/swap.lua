-- Changes places with an ally beside the unit.
local actions = require("emblem.lib.actions")
local list = require("core.lib.list")
local movement = require("emblem.lib.movement")
local units = require("emblem.lib.units")

return actions:define({
  fields = { target = "integer" },
  list = function(battle, unit, add)
    for _, ally in ipairs(battle:allies_within(unit, 1)) do
      add({ target = ally.id })
    end
  end,
  check = function(battle, unit, command)
    local ally = battle:unit(command.target)
    if not ally or not list.contains(battle:allies_within(unit, 1), ally) then return "emblem:no_such_target" end
    if units.is_hindered(unit, "stops_moving") or units.is_hindered(ally, "stops_moving") then
      return "emblem:cannot_move"
    end
    local fits = movement.can_enter(battle, unit, ally.cell) and movement.can_enter(battle, ally, unit.cell)
    return not fits and "emblem:out_of_reach" or nil
  end,
  apply = function(battle, unit, command)
    local ally, from = assert(battle:unit(command.target)), unit.cell
    movement.place(battle, unit, { ally.cell })
    movement.place(battle, ally, { from })
  end,
})
