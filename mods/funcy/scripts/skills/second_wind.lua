-- Heals `power` percent of max HP when a wound leaves less than a quarter.
local combat = require("funcy.lib.combat")
local skills = require("funcy.lib.skills")

return skills:define({
  on_hurt = function(floor, power)
    local hero = floor.hero
    if hero.hp * 4 >= hero.max_hp then return false end
    combat.heal(floor, hero, math.floor(hero.max_hp * power / 100), "funcy:second_wind")
    return true
  end,
})
