-- Once a turn, a hit in its owner's attack lets it and the allies in range go again.
local skills = require("emblem.lib.skills")
local units = require("emblem.lib.units")

return skills:define({
  on_hit = function(strike, skill)
    local battle, unit = strike.battle, strike.by.unit
    if not strike.by.attacking or skills.recall(unit, skill) == battle:turn() then return end
    if not skills.triggers(battle, strike.by, skill) then return end
    skills.remember(unit, skill, battle:turn())
    units.refresh(unit)
    for _, ally in ipairs(battle:allies_within(unit, skill.range)) do
      units.refresh(ally)
    end
  end,
})
