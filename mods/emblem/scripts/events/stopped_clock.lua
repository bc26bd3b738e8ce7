local events = require("core.lib.events")
local rewards = require("core.lib.rewards")

return events:define({
  name = "emblem:stopped_clock.name",
  text = "emblem:stopped_clock.text",
  sprite = "emblem:events/stopped_clock",
  pools = { "emblem:events" },
  weight = 7,
  choices = {
    {
      id = "touch",
      text = "emblem:stopped_clock.touch",
      detail = "emblem:stopped_clock.touch_detail",
      apply = function(party)
        party:grant({ type = "emblem:rewind" })
        party:grant({ type = "core:wounds", percent = 50 })
        return "emblem:stopped_clock.touched"
      end,
    },
    {
      id = "call",
      text = "emblem:stopped_clock.call",
      detail = "emblem:stopped_clock.call_detail",
      check = function(party)
        return rewards.check_any(party, { type = "emblem:revival" }) and "emblem:stopped_clock.no_fallen"
      end,
      apply = function(party)
        party:push("core:choice", {
          title = "emblem:stopped_clock.name",
          text = "emblem:stopped_clock.called",
          rewards = { { type = "emblem:revival" } },
        })
      end,
    },
    { id = "leave", text = "emblem:event.leave" },
  },
})
