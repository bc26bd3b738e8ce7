-- Starts a combat with a foe in range. The weapon stays in hand afterwards.
local actions = require("emblem.lib.actions")
local fight = require("emblem.lib.fight")
local forecasts = require("emblem.lib.forecasts")

return actions:define({
  fields = { target = "integer", weapon = "integer" },
  list = function(battle, unit, add)
    local foes = battle:foes(unit)
    for _, armament in ipairs(forecasts.armaments(battle, unit)) do
      for _, foe in ipairs(foes) do
        local distance = battle:distance(unit.cell, foe.cell)
        if distance >= armament.min and distance <= armament.max then
          add({ target = foe.id, weapon = armament.slot })
        end
      end
    end
  end,
  check = function(battle, unit, command)
    local target = battle:unit(command.target)
    if not target or not battle:is_foe(unit, target) then return "emblem:no_such_target" end
    local min, max = forecasts.range(battle, unit, command.weapon)
    if not min then return "emblem:cannot_wield" end
    local distance = battle:distance(unit.cell, target.cell)
    return (distance < min or distance > max) and "emblem:out_of_range" or nil
  end,
  apply = function(battle, unit, command)
    fight.resolve(battle, unit, battle:unit(command.target) --[[@as Unit]], command.weapon)
  end,
})
