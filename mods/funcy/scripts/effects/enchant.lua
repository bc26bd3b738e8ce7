-- Improves what the hero wears of a category.
local effects = require("funcy.lib.effects")
local items = require("funcy.lib.items")
local pack = require("funcy.lib.pack")

return effects:define({
  params = { category = "funcy:weapon", bonus = 1 },
  check = function(floor, params)
    return not pack.worn(floor.hero, params.category)[1] and "funcy:nothing_to_enchant" or nil
  end,
  apply = function(floor, params)
    local item = pack.worn(floor.hero, params.category)[1]
    if not item then return end
    item.bonus = (item.bonus or 0) + params.bonus
    floor:say("funcy:log_enchanted", { item = items.label(floor.journey, item) }, "good")
  end,
})
