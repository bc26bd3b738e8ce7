local encounters = require("emblem.lib.encounters")
local rl = require("riftloom")

return rl.scenarios:define({
  campaign = "emblem:emblem",
  name = "emblem_void:scenario_chronophage",
  description = "emblem_void:scenario_chronophage_description",
  sprite = "emblem_void:units/chronophage",
  start = function(game)
    encounters.play_alone(game, "emblem_void:chronophage_arena")
  end,
})
