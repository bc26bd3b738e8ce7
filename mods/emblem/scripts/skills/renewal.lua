-- Its owner heals `power` percent of its HP as its phase begins.
local rules = require("emblem.lib.rules")
local skills = require("emblem.lib.skills")

return skills:define({
  on_phase = function(battle, unit, skill)
    battle:heal(unit, rules.share(unit.max_hp, skill.power), skill.name)
  end,
})
