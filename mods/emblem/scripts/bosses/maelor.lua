-- Rouses his garrison from the throne, and rides out when he is hurt.
local bosses = require("core.lib.bosses")

---@param params Params
---@return Params
local function cry(params)
  return { range = params.range }
end

return bosses:define({
  params = { range = 6, rides_at_percent = 50 },
  phases = {
    {
      id = "command",
      name = "emblem:phase_command",
      description = "emblem:phase_command_description",
      behaviours = { { id = "emblem:war_cry", params = cry, cooldown = 3 }, "emblem:hold_post" },
      ends_when = bosses.down_to("rides_at_percent"),
    },
    {
      id = "sally",
      name = "emblem:phase_sally",
      description = "emblem:phase_sally_description",
      behaviours = { { id = "emblem:war_cry", params = cry, cooldown = 2 }, "core:attack", "core:approach" },
    },
  },
})
