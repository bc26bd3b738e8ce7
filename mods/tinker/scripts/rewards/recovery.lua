-- `{percent}`: every unit regains that share of its missing hit points, rounded up.
local say = require("tinker.lib.screen.words").say

return require("core.lib.rewards"):define({
  params = { percent = 50 },
  look = function(_, reward)
    return { name = say("heal"), detail = say("about_heal", { percent = reward.percent }), sprite = "core:nodes/rest" }
  end,
  grant = function(party, reward)
    for _, member in ipairs(party:members()) do
      local hp, max = party:health(member)
      party:heal(member, math.ceil((max - hp) * reward.percent / 100))
    end
  end,
})
