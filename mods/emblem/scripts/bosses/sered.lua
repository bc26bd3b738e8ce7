-- Cuts along his row and column. Once hurt, he splits off afterimages and hunts with them.
local bosses = require("core.lib.bosses")
local moves = require("emblem.lib.boss_moves")

return bosses:define({
  params = { damage = 9, splits_at_percent = 50, minion = "emblem:afterimage", minions = 2 },
  phases = {
    {
      id = "stillness",
      name = "emblem:phase_stillness",
      description = "emblem:phase_stillness_description",
      behaviours = {
        moves.wind_up(
          "emblem:move_crosscut",
          2,
          { shape = "line", radius = 5, range = 5, sprite = "emblem:icons/sword" }
        ),
        "emblem:hold_post",
      },
      ends_when = bosses.down_to("splits_at_percent"),
    },
    {
      id = "afterimages",
      name = "emblem:phase_afterimages",
      description = "emblem:phase_afterimages_description",
      on_enter = moves.call_minions,
      behaviours = { "core:attack", "core:approach" },
    },
  },
})
