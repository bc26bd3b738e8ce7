-- Adds for good to one of the hero's figures: "str", "agi", "int", "might" or "max_hp".
local effects = require("funcy.lib.effects")

return effects:define({
  params = { figure = "str", amount = 1 },
  apply = function(floor, params)
    local hero = floor.hero
    hero[params.figure] = hero[params.figure] + params.amount
    if params.figure == "max_hp" then hero.hp = hero.hp + params.amount end
    floor:say("funcy:log_raised", { figure = "funcy:figure_" .. params.figure, amount = params.amount }, "good")
  end,
})
