-- A price: gold, max HP for good, or a share of current HP. It never kills.
local combat = require("funcy.lib.combat")
local effects = require("funcy.lib.effects")

return effects:define({
  params = { gold = 0, max_hp = 0, hp_percent = 0 },
  check = function(floor, params)
    if floor.hero.gold < params.gold then return "funcy:too_dear" end
    return floor.hero.max_hp <= params.max_hp and "funcy:too_frail" or nil
  end,
  apply = function(floor, params, cause)
    local hero = floor.hero
    hero.gold, hero.max_hp = math.max(0, hero.gold - params.gold), math.max(1, hero.max_hp - params.max_hp)
    hero.hp = math.min(hero.hp, hero.max_hp)
    combat.wound(
      floor,
      hero,
      math.min(hero.hp - 1, math.floor(hero.hp * params.hp_percent / 100)),
      { cause = cause.name }
    )
  end,
})
