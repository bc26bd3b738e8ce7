-- Uses a staff on a unit in range. The weapon in hand does not change.
local actions = require("emblem.lib.actions")
local effects = require("emblem.lib.effects")
local resolve = require("core.lib.params").resolve
local weapons = require("emblem.lib.weapons")

return actions:define({
  fields = { target = "integer", weapon = "integer" },
  list = function(battle, unit, add)
    for slot = 1, #unit.weapons do
      local staff = weapons.at(unit, slot)
      for _, target in ipairs(staff and staff.staff and battle.data.units or {}) do
        add({ target = target.id, weapon = slot })
      end
    end
  end,
  check = function(battle, unit, command)
    local staff, target = weapons.ready(unit, command.weapon), battle:unit(command.target)
    if not staff or not staff.staff then return "emblem:cannot_wield" end
    if not target or (unit.side == "player" and not battle:sees(target.cell)) then return "emblem:no_such_target" end
    local min, max = weapons.range(unit, staff)
    local distance = battle:distance(unit.cell, target.cell)
    if distance < min or distance > max then return "emblem:out_of_range" end
    local effect, params = resolve(effects.staves, staff.staff)
    return not effect.can_target(battle, unit, target, params) and "emblem:no_effect" or nil
  end,
  apply = function(battle, unit, command)
    local staff = assert(weapons.at(unit, command.weapon))
    local effect, params = resolve(effects.staves, staff.staff)
    weapons.spend(unit, command.weapon)
    effect.apply(battle, unit, battle:unit(command.target), staff, params)
  end,
})
