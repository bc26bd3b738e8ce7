local events = require("core.lib.events")
local loot = require("core.lib.loot")

local TEND_XP = 25

return events:define({
  name = "emblem:burning_village.name",
  text = "emblem:burning_village.text",
  sprite = "emblem:events/burning_village",
  pools = { "emblem:events" },
  prepare = function(party, memory)
    memory.tend_xp = party:experience(TEND_XP)
  end,
  choices = {
    {
      id = "defend",
      text = "emblem:burning_village.defend",
      detail = "emblem:burning_village.defend_detail",
      apply = function(party)
        party:fight({ size = "normal" })
      end,
      resume = function(party, _, result, tag)
        if tag == "gift" or result.outcome ~= "victory" then return nil end
        local gifts = loot.roll(party, "emblem:booster", 2)
        party:push(
          "core:choice",
          { title = "emblem:burning_village.name", text = "emblem:burning_village.saved", rewards = gifts },
          "gift"
        )
      end,
    },
    {
      id = "tend",
      text = "emblem:burning_village.tend",
      detail = "emblem:burning_village.tend_detail",
      check = function(party)
        return not party:has("healer") and "emblem:burning_village.no_healer" or nil
      end,
      apply = function(party)
        party:grant({ type = "core:xp", amount = TEND_XP })
        return "emblem:burning_village.tended"
      end,
    },
    { id = "leave", text = "emblem:event.leave" },
  },
})
