-- A gamble: healing, a status, or else a monster.
local combat = require("funcy.lib.combat")
local effects = require("funcy.lib.effects")

return effects:define({
  params = { heal_chance = 60, percent = 50, status_chance = 25, status = "funcy:poison", monster = "funcy:slime" },
  apply = function(floor, params, cause)
    local hero, roll = floor.hero, floor.game:dice("funcy:fountain"):roll(0, 99)
    if roll < params.heal_chance then
      floor:say("funcy:log_sweet_water", nil, "good")
      combat.heal(floor, hero, math.floor(hero.max_hp * params.percent / 100), cause.name)
    elseif roll < params.heal_chance + params.status_chance then
      floor:afflict(hero, params.status)
    else
      local monster = floor:summon_near(hero, params.monster, 2)
      if monster then monster.worthless = nil end
    end
  end,
})
