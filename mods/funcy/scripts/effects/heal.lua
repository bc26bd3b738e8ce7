-- Heals `amount`, and `percent` of max HP.
local combat = require("funcy.lib.combat")
local effects = require("funcy.lib.effects")

return effects:define({
  params = { amount = 0, percent = 0 },
  check = function(floor)
    return floor.hero.hp == floor.hero.max_hp and "funcy:unhurt" or nil
  end,
  apply = function(floor, params, cause)
    combat.heal(floor, cause.target, params.amount + math.floor(cause.target.max_hp * params.percent / 100), cause.name)
  end,
})
