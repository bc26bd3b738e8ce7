-- Damages every wall and creature within a radius.
local combat = require("funcy.lib.combat")
local effects = require("funcy.lib.effects")
local grid = require("riftloom.grid")
local ground = require("funcy.lib.ground")

return effects:define({
  params = { amount = 20, radius = 2, element = "funcy:impact" },
  apply = function(floor, params, cause)
    local area = grid.area(floor.data, cause.cell or cause.target.cell, { type = "diamond", radius = params.radius })
    floor:emit({ type = "funcy:blasted", cells = area, sprite = "funcy:effects/explosion", color = "warning" })
    for _, cell in ipairs(area) do
      ground.batter(floor, cell, params.amount)
    end
    for _, victim in ipairs(combat.caught_in(floor, area)) do
      combat.hurt(floor, victim, params.amount, params.element, { source = floor.hero, cause = cause.name })
    end
  end,
})
