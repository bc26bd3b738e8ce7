-- A golem on a grander scale. Its pace, armour and weakness are in its record.
local bosses = require("core.lib.bosses")

return bosses:define({
  phases = {
    {
      id = "wakened",
      name = "funcy:phase_wakened",
      description = "funcy:phase_wakened_description",
      behaviours = { "core:attack", "core:approach" },
    },
  },
})
