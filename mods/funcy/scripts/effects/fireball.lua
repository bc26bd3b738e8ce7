-- Flies as a thrown thing does, and burns all around where it stops but the hero.
local combat = require("funcy.lib.combat")
local directions = require("funcy.lib.directions")
local effects = require("funcy.lib.effects")

return effects:define({
  params = { amount = 10, per_int = 3, radius = 2, element = "funcy:fire" },
  aimed = true,
  apply = function(floor, params, cause)
    local hero = floor.hero
    local centre = combat.flight(floor, directions.offset(floor.data, cause.direction or "north"))
    local area = combat.blast_area(floor, centre, params.radius)
    combat.break_cover(hero)
    floor:emit({ type = "funcy:flew", actor = hero.id, cell = centre, sprite = "funcy:effects/fire" })
    floor:emit({ type = "funcy:blasted", cells = area, sprite = "funcy:effects/explosion", color = "warning" })
    for _, victim in ipairs(combat.caught_in(floor, area)) do
      local amount = victim == hero and 0 or params.amount + params.per_int * hero.int
      combat.hurt(floor, victim, amount, params.element, { source = hero, cause = cause.name })
    end
  end,
})
