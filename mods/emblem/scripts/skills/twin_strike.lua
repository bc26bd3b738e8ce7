-- A hit drains, and is followed by a strike at `power` percent.
local skills = require("emblem.lib.skills")

return skills:define({
  on_hit = function(strike, skill)
    if not skills.triggers(strike.battle, strike.by, skill) then return end
    strike.drains = true
    table.insert(strike.extra, skill.power)
  end,
})
