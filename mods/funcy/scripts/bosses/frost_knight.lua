-- Charges a foe who keeps away, and breathes frost on one who comes close. It gives fair warning of both.
local bosses = require("core.lib.bosses")

return bosses:define({
  params = { every = 4, cone_length = 3, charge_length = 6, charge_percent = 150 },
  phases = {
    {
      id = "duel",
      name = "funcy:phase_duel",
      description = "funcy:phase_duel_description",
      behaviours = {
        {
          id = "funcy:charge",
          params = function(params)
            return { every = params.every, length = params.charge_length, percent = params.charge_percent }
          end,
        },
        {
          id = "funcy:cone",
          params = function(params)
            return { every = params.every, length = params.cone_length }
          end,
        },
        "core:attack",
        "core:approach",
      },
    },
  },
})
