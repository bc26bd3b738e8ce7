local encounters = require("emblem.lib.encounters")
local rl = require("riftloom")

return rl.scenarios:define({
  campaign = "emblem:emblem",
  name = "emblem_rift:scenario_temporal_guardian",
  description = "emblem_rift:scenario_temporal_guardian_description",
  sprite = "emblem_rift:units/temporal_guardian",
  start = function(game)
    encounters.play_alone(game, "emblem_rift:guardian_arena")
  end,
})
