-- `{percent}`: everyone regains that share of their maximum HP, rounded up.
local rewards = require("core.lib.rewards")
local rl = require("riftloom")

return rewards:define({
  params = { percent = 100 },
  look = function(_, reward)
    local detail = reward.percent >= 100 and "core:healing.full" or "core:healing.detail"
    return {
      name = rl.text("core:healing.name"),
      detail = rl.text(detail, { percent = reward.percent }),
      sprite = "core:nodes/rest",
    }
  end,
  check = function(party)
    return not party:is_hurt() and "core:nobody_hurt" or nil
  end,
  grant = function(party, reward)
    for _, member in ipairs(party:members()) do
      local _, max = party:health(member)
      party:heal(member, math.ceil(max * reward.percent / 100))
    end
  end,
})
