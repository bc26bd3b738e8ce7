-- Commands from his throne, then fights with his guard, and at the last pulls the hall down.
local bosses = require("core.lib.bosses")
local moves = require("emblem.lib.boss_moves")

return bosses:define({
  params = { damage = 10, rises_at_percent = 66, breaks_at_percent = 33, minion = "emblem:kingsguard", minions = 2 },
  phases = {
    {
      id = "audience",
      name = "emblem:phase_audience",
      description = "emblem:phase_audience_description",
      behaviours = {
        { id = "emblem:war_cry", params = { name = "emblem:move_decree" }, cooldown = 3 },
        "emblem:hold_post",
      },
      ends_when = bosses.down_to("rises_at_percent"),
    },
    {
      id = "risen_king",
      name = "emblem:phase_risen_king",
      description = "emblem:phase_risen_king_description",
      on_enter = moves.call_minions,
      behaviours = {
        "core:attack",
        "core:approach",
      },
      ends_when = bosses.down_to("breaks_at_percent"),
    },
    {
      id = "ruin",
      name = "emblem:phase_ruin",
      description = "emblem:phase_ruin_description",
      behaviours = {
        moves.wind_up(
          "emblem:move_falling_vault",
          1,
          { shape = "fall", radius = 2, range = 99, sprite = "emblem:effects/rocks" }
        ),
        "core:attack",
        "core:approach",
      },
    },
  },
})
