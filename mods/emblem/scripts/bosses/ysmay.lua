-- Levels her lance from the throne. Once hurt, she whistles up a rider and takes the field.
local bosses = require("core.lib.bosses")
local moves = require("emblem.lib.boss_moves")

return bosses:define({
  params = { damage = 5, rides_at_percent = 50, minion = "emblem:outrider", minions = 1 },
  phases = {
    {
      id = "lists",
      name = "emblem:phase_lists",
      description = "emblem:phase_lists_description",
      behaviours = {
        moves.wind_up("emblem:move_tilt", 2, { shape = "line", radius = 3, range = 4, sprite = "emblem:icons/lance" }),
        "emblem:hold_post",
      },
      ends_when = bosses.down_to("rides_at_percent"),
    },
    {
      id = "gallop",
      name = "emblem:phase_gallop",
      description = "emblem:phase_gallop_description",
      on_enter = moves.call_minions,
      behaviours = { "core:attack", "core:approach" },
    },
  },
})
