-- Uses a consumable on its holder.
local actions = require("emblem.lib.actions")
local inventory = require("emblem.lib.inventory")

return actions:define({
  fields = { slot = "integer" },
  list = function(_, unit, add)
    for slot = 1, #unit.items do
      add({ slot = slot })
    end
  end,
  check = function(battle, unit, command)
    local carried = unit.items[command.slot]
    return not carried and "emblem:no_such_item" or inventory.check_use(unit, carried.id, battle)
  end,
  apply = function(battle, unit, command)
    inventory.use_slot(unit, command.slot, battle)
  end,
})
