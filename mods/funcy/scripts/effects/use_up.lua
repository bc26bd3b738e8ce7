-- Spends the fixture under the hero, and the hero's action.
local effects = require("funcy.lib.effects")
local key = require("funcy.lib.key")

return effects:define({
  apply = function(floor)
    local fixture = floor.data.fixtures[key(floor.hero.cell)]
    if fixture then fixture.used = true end
    floor:spend(floor.hero)
  end,
})
