-- `{amount}`, paid as it stands: pass found gold through the party's `income` first, as a loot table does.
local rewards = require("core.lib.rewards")
local rl = require("riftloom")
local slips = require("core.lib.slips")

return rewards:define({
  params = { least = 0, most = 0 },
  roll = function(party, params, roll)
    local amount = roll.dice:roll(params.least, math.max(params.least, params.most))
    return { type = "core:gold", amount = party:income(math.floor(amount * (roll.context.gold_percent or 100) / 100)) }
  end,
  look = function(_, reward)
    return {
      name = rl.text("core:gold.name", { amount = reward.amount }),
      detail = rl.text("core:gold.detail"),
      sprite = "core:nodes/shop",
    }
  end,
  grant = function(party, reward)
    local problem = slips.reward(reward, { amount = 0 })
    if problem then error(problem) end
    party:add_gold(reward.amount)
  end,
})
