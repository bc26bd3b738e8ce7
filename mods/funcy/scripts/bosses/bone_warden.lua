-- Fights alone until it is hurt, and then calls up the dead.
local bosses = require("core.lib.bosses")

return bosses:define({
  params = { rises_at_percent = 49, minion = "funcy:skeleton", summon_most = 3 },
  phases = {
    {
      id = "watch",
      name = "funcy:phase_watch",
      description = "funcy:phase_watch_description",
      behaviours = { "core:attack", "core:approach" },
      ends_when = bosses.down_to("rises_at_percent"),
    },
    {
      id = "muster",
      name = "funcy:phase_muster",
      description = "funcy:phase_muster_description",
      behaviours = {
        {
          id = "core:summon",
          cooldown = 4,
          params = function(params)
            return { minion = params.minion, most = params.summon_most }
          end,
        },
        "core:attack",
        "core:approach",
      },
    },
  },
})
