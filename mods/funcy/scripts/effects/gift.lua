-- Gives an identified item of a rarity.
local effects = require("funcy.lib.effects")
local ground = require("funcy.lib.ground")
local items = require("funcy.lib.items")
local loot = require("funcy.lib.loot")
local rl = require("riftloom")

return effects:define({
  params = { rarity = "funcy:common" },
  apply = function(floor, params)
    local item = loot.of_rarity(floor, floor.game:dice("funcy:spoils"), rl.get("funcy:rarity", params.rarity))
    items.identify(floor, item)
    ground.give(floor, item)
  end,
})
