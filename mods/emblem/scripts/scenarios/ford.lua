local encounters = require("emblem.lib.encounters")
local rl = require("riftloom")

return rl.scenarios:define({
  campaign = "emblem:emblem",
  name = "emblem:scenario_ford",
  description = "emblem:scenario_ford_description",
  sprite = "emblem:units/boss_fighter",
  start = function(game)
    encounters.play_alone(game, "emblem:ford")
  end,
})
