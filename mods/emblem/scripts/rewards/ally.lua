-- `{unit}`: it joins the roster.
local bonuses = require("emblem.lib.run.bonuses")
local looks = require("emblem.lib.run.screen.looks")
local rewards = require("core.lib.rewards")

return rewards:define({
  look = function(_, reward)
    local look = looks.unit(reward.unit)
    look.kind, look.body = looks.rank(reward.unit), looks.prospects(reward.unit)
    return look
  end,
  check = function(party)
    return #party:members() >= bonuses.roster_limit(party.game) and "emblem:run.roster_full" or nil
  end,
  grant = function(party, reward)
    table.insert(party:members(), reward.unit)
  end,
})
