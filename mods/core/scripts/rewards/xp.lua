-- `{amount}`, for every member.
local rewards = require("core.lib.rewards")
local rl = require("riftloom")

return rewards:define({
  params = { amount = 0 },
  look = function(party, reward)
    return {
      name = rl.text("core:xp.name", { amount = party:experience(reward.amount) }),
      detail = rl.text("core:xp.detail"),
      sprite = "core:nodes/elite",
    }
  end,
  grant = function(party, reward)
    for _, member in ipairs(party:members()) do
      party:add_xp(member, reward.amount)
    end
  end,
})
