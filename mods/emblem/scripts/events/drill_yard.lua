local events = require("core.lib.events")

return events:define({
  name = "emblem:drill_yard.name",
  text = "emblem:drill_yard.text",
  sprite = "emblem:units/general",
  pools = { "emblem:events" },
  choices = {
    {
      id = "drill",
      text = "emblem:drill_yard.drill",
      detail = "emblem:drill_yard.drill_detail",
      cost = function(party)
        return 150 * party:stage()
      end,
      apply = function(party)
        party:grant({ type = "core:xp", amount = 60 })
        return "emblem:drill_yard.drilled"
      end,
    },
    {
      id = "spar",
      text = "emblem:drill_yard.spar",
      detail = "emblem:drill_yard.spar_detail",
      apply = function(party)
        party:grant({ type = "core:xp", amount = 40 })
        party:grant({ type = "core:wounds", percent = 30 })
        return "emblem:drill_yard.sparred"
      end,
    },
    { id = "leave", text = "emblem:event.leave" },
  },
})
