local events = require("core.lib.events")
local nodes = require("core.lib.nodes")

return nodes:define({
  name = "core:event.name",
  description = "core:event.description",
  sprite = "core:nodes/event",
  color = "info",
  params = { pools = {} },
  enter = function(party, _, params)
    local event = events.draw(party, params.pools)
    if event then party:push("core:event", { event = event }) end
  end,
})
