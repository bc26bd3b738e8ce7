local rl = require("riftloom")
local slots = require("emblem.lib.run.slots")

return rl.campaigns:define({
  id = "emblem:emblem",
  difficulties = "emblem:difficulty",
  default_difficulty = "emblem:normal",
  options = { upgrades = { "none", "all" } },
  menu = "emblem:home",
  settle = slots.settle,
  start = function(game)
    game:push("emblem:run")
  end,
})
