local events = require("core.lib.events")
local loot = require("core.lib.loot")

local LISTEN_XP = 20

return events:define({
  name = "emblem:hermit.name",
  text = "emblem:hermit.text",
  sprite = "emblem:events/hermit",
  pools = { "emblem:events" },
  prepare = function(party, memory)
    memory.listen_xp = party:experience(LISTEN_XP)
  end,
  choices = {
    {
      id = "buy",
      text = "emblem:hermit.buy",
      detail = "emblem:hermit.buy_detail",
      cost = function(party)
        return 200 + 200 * party:stage()
      end,
      apply = function(party)
        local scrolls = loot.roll(party, "emblem:lore_prize", 3)
        party:push("core:choice", { title = "emblem:hermit.name", rewards = scrolls, forced = true })
      end,
    },
    {
      id = "listen",
      text = "emblem:hermit.listen",
      detail = "emblem:hermit.listen_detail",
      apply = function(party)
        party:grant({ type = "core:xp", amount = LISTEN_XP })
        return "emblem:hermit.listened"
      end,
    },
  },
})
