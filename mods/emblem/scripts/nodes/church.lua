local nodes = require("core.lib.nodes")
local state = require("emblem.lib.run.state")

return nodes:define({
  name = "emblem:node.church",
  description = "emblem:node.church_text",
  sprite = "core:nodes/church",
  color = "good",
  enter = function(party)
    local prices = state.economy.church
    party:grant({ type = "core:healing", percent = 100 })
    party:push("core:shop", {
      title = "emblem:node.church",
      text = "emblem:node.church_greeting",
      sprite = "emblem:portraits/sister",
      offers = {
        { reward = { type = "emblem:revival" }, price = prices.revival, service = true },
        { reward = { type = "emblem:promotion" }, price = prices.promotion, service = true },
        { reward = { type = "core:healing", percent = 100 }, price = 0, service = true },
      },
    })
  end,
})
