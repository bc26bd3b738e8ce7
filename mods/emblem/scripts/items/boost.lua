-- Raises a stat for good.
local effects = require("emblem.lib.effects")
local units = require("emblem.lib.units")

---@type ItemEffect
local effect = {
  params = { stat = "str", amount = 2 },
  check = function() end,
  apply = function(unit, item, params, battle)
    units.improve(unit, { stats = { [params.stat] = params.amount } })
    if battle then battle:report(unit, { type = "emblem:boosted", item = item.name }) end
  end,
}

return effects.items:define(effect)
