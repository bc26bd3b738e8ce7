-- Takes another weapon in hand, for counters. It is free until the unit has acted.
local actions = require("emblem.lib.actions")
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")

return actions:define({
  free = true,
  fields = { weapon = "integer" },
  list = function(_, unit, add)
    for slot = 1, units.can_act(unit) and #unit.weapons or 0 do
      add({ weapon = slot })
    end
  end,
  check = function(_, unit, command)
    if not units.can_act(unit) then return "emblem:cannot_act" end
    if command.weapon == unit.equipped then return "emblem:already_equipped" end
    local weapon = weapons.ready(unit, command.weapon)
    return (not weapon or weapon.staff) and "emblem:cannot_wield" or nil
  end,
  apply = function(_, unit, command)
    unit.equipped = command.weapon
  end,
})
