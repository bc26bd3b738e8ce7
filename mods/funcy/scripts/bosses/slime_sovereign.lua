-- Fouls the air round its foe. Badly hurt, it sheds slimes as well.
local bosses = require("core.lib.bosses")

local SPORES = {
  id = "funcy:spores",
  cooldown = 6,
  params = function(params)
    return { range = params.spore_range }
  end,
}

return bosses:define({
  params = { spore_range = 3, sheds_at_percent = 49, minion = "funcy:slime", summon_most = 3 },
  phases = {
    {
      id = "miasma",
      name = "funcy:phase_miasma",
      description = "funcy:phase_miasma_description",
      behaviours = { SPORES, "core:attack", "core:approach" },
      ends_when = bosses.down_to("sheds_at_percent"),
    },
    {
      id = "shedding",
      name = "funcy:phase_shedding",
      description = "funcy:phase_shedding_description",
      behaviours = {
        {
          id = "core:summon",
          cooldown = 4,
          params = function(params)
            return { minion = params.minion, most = params.summon_most }
          end,
        },
        SPORES,
        "core:attack",
        "core:approach",
      },
    },
  },
})
