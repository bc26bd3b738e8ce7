-- The event node of `core`, for an army that is fit to be ambushed.
local armies = require("tinker.lib.run.armies")
local nodes = require("core.lib.nodes")

return nodes:define({
  name = "core:event.name",
  description = "core:event.description",
  sprite = "core:nodes/event",
  color = "info",
  params = { pools = { "tinker:events" } },
  check = armies.check_ready,
  enter = function(party, node, params)
    nodes:get("core:event").enter(party, node, params)
  end,
})
