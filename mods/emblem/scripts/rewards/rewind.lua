-- One more rewind charge.
local rewards = require("core.lib.rewards")
local rl = require("riftloom")
local state = require("emblem.lib.run.state")

return rewards:define({
  look = function()
    return {
      name = rl.text("emblem:run.rewind"),
      detail = rl.text("emblem:run.rewinds_about"),
      sprite = "emblem:icons/rewind",
    }
  end,
  grant = function(party)
    local run = state.of(party.game)
    run.rewinds = run.rewinds + 1
  end,
})
