-- Deals `amount`, and a point more for each `depths_per_point` of depth.
local combat = require("funcy.lib.combat")
local effects = require("funcy.lib.effects")

return effects:define({
  params = { amount = 1, depths_per_point = 999, element = "funcy:physical" },
  apply = function(floor, params, cause)
    local amount = params.amount + math.floor(floor.data.depth / params.depths_per_point)
    combat.hurt(floor, cause.target, amount, params.element, { cause = cause.name })
  end,
})
