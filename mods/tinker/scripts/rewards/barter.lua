-- `{id}`: one of the army's own artifacts, shown so that the player can pick it. Picking it gives nothing.
local rewards = require("core.lib.rewards")

return rewards:define({
  look = function(party, reward)
    return rewards.look(party, { type = "tinker:artifact", id = reward.id })
  end,
  grant = function() end,
})
