-- Hands an ally beside the unit what is in `slot`, takes what is in its `for_slot`, or both. It is free until the unit
-- has acted, but the move before it can no longer be taken back.
local actions = require("emblem.lib.actions")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local units = require("emblem.lib.units")

return actions:define({
  free = true,
  fields = { target = "integer", bag = "string", slot = "integer?", for_slot = "integer?" },
  list = function(battle, unit, add)
    for _, ally in ipairs(units.can_act(unit) and battle:allies_within(unit, 1) or {}) do
      for _, bag in ipairs(inventory.BAGS) do
        for slot = 1, #unit[bag] do
          add({ target = ally.id, bag = bag, slot = slot })
        end
        for for_slot = 1, #ally[bag] do
          add({ target = ally.id, bag = bag, for_slot = for_slot })
          for slot = 1, #unit[bag] do
            add({ target = ally.id, bag = bag, slot = slot, for_slot = for_slot })
          end
        end
      end
    end
  end,
  check = function(battle, unit, command)
    if not units.can_act(unit) then return "emblem:cannot_act" end
    local ally = battle:unit(command.target)
    if not ally or not list.contains(battle:allies_within(unit, 1), ally) then return "emblem:no_such_target" end
    if command.slot then return inventory.check_trade(unit, command.bag, command.slot, ally, command.for_slot) end
    return inventory.check_trade(ally, command.bag, command.for_slot or 0, unit)
  end,
  apply = function(battle, unit, command)
    local ally = assert(battle:unit(command.target))
    if command.slot then
      inventory.trade(unit, command.bag, command.slot, ally, command.for_slot)
    else
      inventory.trade(ally, command.bag, command.for_slot, unit)
    end
    battle.data.last_move = nil
    battle:report(unit, { type = "emblem:traded", other = units.name(ally) })
  end,
})
