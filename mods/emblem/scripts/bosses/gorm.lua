-- Sits tight, and now and then brings his axe down on all who crowd him.
local bosses = require("core.lib.bosses")
local moves = require("emblem.lib.boss_moves")

return bosses:define({
  params = { damage = 6 },
  phases = {
    {
      id = "toll",
      name = "emblem:phase_toll",
      description = "emblem:phase_toll_description",
      behaviours = {
        moves.wind_up("emblem:move_toll", 3, { shape = "ring", radius = 1, range = 2, spends_action = true }),
        "emblem:hold_post",
      },
    },
  },
})
