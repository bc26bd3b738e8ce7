-- Pins her prey with webs, and hatches her brood around her.
local bosses = require("core.lib.bosses")

return bosses:define({
  params = { web_range = 4, web_turns = 2, minion = "funcy:small_spider", summon_most = 3 },
  phases = {
    {
      id = "brood",
      name = "funcy:phase_brood",
      description = "funcy:phase_brood_description",
      behaviours = {
        {
          id = "funcy:web",
          cooldown = 5,
          params = function(params)
            return { range = params.web_range, turns = params.web_turns }
          end,
        },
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
