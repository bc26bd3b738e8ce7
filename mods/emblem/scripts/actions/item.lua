-- Uses a consumable on its holder.
local actions = require("emblem.lib.actions")
local effects = require("emblem.lib.effects")
local rl = require("riftloom")

return actions:define({
  fields = { slot = "integer" },
  list = function(_, unit, add)
    for slot = 1, #unit.items do
      add({ slot = slot })
    end
  end,
  check = function(battle, unit, command)
    local carried = unit.items[command.slot]
    if not carried then return "emblem:no_such_item" end
    local effect, params = effects.resolve(effects.items, rl.get("emblem:item", carried.id).effect)
    return effect.check(battle, unit, params)
  end,
  apply = function(battle, unit, command)
    local carried = unit.items[command.slot]
    local item = rl.get("emblem:item", carried.id)
    carried.spent = (carried.spent or 0) + 1
    if carried.spent >= item.uses then table.remove(unit.items, command.slot) end
    local effect, params = effects.resolve(effects.items, item.effect)
    effect.apply(battle, unit, item, params)
  end,
})
