local nodes = require("core.lib.nodes")
local state = require("emblem.lib.run.state")

return nodes:define({
  name = "emblem:node.forge",
  description = "emblem:node.forge_text",
  sprite = "core:nodes/forge",
  color = "warning",
  enter = function(party)
    party:push("emblem:forge", { steps = state.act(party.game).forge_steps })
  end,
})
