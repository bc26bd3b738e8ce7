-- Heals `power` percent of max HP.
local combat = require("funcy.lib.combat")
local skills = require("funcy.lib.skills")

return skills:define({
  check = function(floor)
    return floor.hero.hp == floor.hero.max_hp and "funcy:unhurt" or nil
  end,
  use = function(floor, power)
    combat.heal(floor, floor.hero, math.floor(floor.hero.max_hp * power / 100), "funcy:resting")
  end,
})
