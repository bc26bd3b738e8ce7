-- Strips the curse, and its bonus, from all that the hero wears.
local effects = require("funcy.lib.effects")
local pack = require("funcy.lib.pack")

return effects:define({
  check = function(floor)
    return not pack.wears_a_curse(floor.hero) and "funcy:no_curse" or nil
  end,
  apply = function(floor)
    floor:say(pack.wears_a_curse(floor.hero) and "funcy:log_uncursed" or "funcy:log_nothing_happens", nil, "info")
    for _, item in ipairs(floor.hero.pack) do
      if item.worn then item.cursed = nil end
    end
  end,
})
