local events = require("core.lib.events")
local loot = require("core.lib.loot")

return events:define({
  name = "emblem:tinsmith.name",
  text = "emblem:tinsmith.text",
  sprite = "emblem:portraits/smith",
  pools = { "emblem:events" },
  choices = {
    {
      id = "mend",
      text = "emblem:tinsmith.mend",
      detail = "emblem:tinsmith.mend_detail",
      apply = function(party)
        local stones = loot.roll(party, "emblem:whetstone", 2)
        party:push("core:choice", { title = "emblem:tinsmith.name", text = "emblem:tinsmith.mended", rewards = stones })
      end,
    },
    {
      id = "forge",
      text = "emblem:tinsmith.forge",
      detail = "emblem:tinsmith.forge_detail",
      apply = function(party)
        party:push("emblem:forge", { steps = 2 })
      end,
    },
    { id = "leave", text = "emblem:event.leave" },
  },
})
