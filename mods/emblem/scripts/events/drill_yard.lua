local events = require("core.lib.events")

local DRILL_XP = 60
local SPAR_XP = 40

return events:define({
  name = "emblem:drill_yard.name",
  text = "emblem:drill_yard.text",
  sprite = "emblem:units/general",
  pools = { "emblem:events" },
  prepare = function(party, memory)
    memory.drill_xp = party:experience(DRILL_XP)
    memory.spar_xp = party:experience(SPAR_XP)
  end,
  choices = {
    {
      id = "drill",
      text = "emblem:drill_yard.drill",
      detail = "emblem:drill_yard.drill_detail",
      cost = function(party)
        return 150 * party:stage()
      end,
      apply = function(party)
        party:grant({ type = "core:xp", amount = DRILL_XP })
        return "emblem:drill_yard.drilled"
      end,
    },
    {
      id = "spar",
      text = "emblem:drill_yard.spar",
      detail = "emblem:drill_yard.spar_detail",
      apply = function(party)
        party:grant({ type = "core:xp", amount = SPAR_XP })
        party:grant({ type = "core:wounds", percent = 30 })
        return "emblem:drill_yard.sparred"
      end,
    },
    { id = "leave", text = "emblem:event.leave" },
  },
})
