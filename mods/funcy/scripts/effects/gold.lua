-- Gives gold, which counts as collected.
local effects = require("funcy.lib.effects")

return effects:define({
  params = { amount = 0, per_depth = 0 },
  apply = function(floor, params)
    floor:gain_gold(params.amount + params.per_depth * floor.data.depth)
  end,
})
