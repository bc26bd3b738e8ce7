-- Calls fire down on the thickest of the party: every other turn, and then every turn.
local bosses = require("core.lib.bosses")
local moves = require("emblem.lib.boss_moves")

local CINDERS = { shape = "fall", radius = 1, sprite = "emblem:effects/flames" }

return bosses:define({
  params = { damage = 7, range = 7, blazes_at_percent = 50 },
  phases = {
    {
      id = "sermon",
      name = "emblem:phase_sermon",
      description = "emblem:phase_sermon_description",
      behaviours = { moves.wind_up("emblem:move_cinderfall", 2, CINDERS), "emblem:hold_post" },
      ends_when = bosses.down_to("blazes_at_percent"),
    },
    {
      id = "pyre",
      name = "emblem:phase_pyre",
      description = "emblem:phase_pyre_description",
      behaviours = { moves.wind_up("emblem:move_cinderfall", 1, CINDERS), "emblem:hold_post" },
    },
  },
})
