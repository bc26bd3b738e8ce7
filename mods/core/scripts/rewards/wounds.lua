-- `{percent}`: everyone loses that share of their current HP, rounded down. It never kills.
local rewards = require("core.lib.rewards")
local rl = require("riftloom")

return rewards:define({
  params = { percent = 20 },
  look = function(_, reward)
    return {
      name = rl.text("core:wounds.name"),
      detail = rl.text("core:wounds.detail", { percent = reward.percent }),
      sprite = "core:nodes/battle",
    }
  end,
  grant = function(party, reward)
    for _, member in ipairs(party:members()) do
      party:wound(member, math.floor(party:health(member) * reward.percent / 100))
    end
  end,
})
