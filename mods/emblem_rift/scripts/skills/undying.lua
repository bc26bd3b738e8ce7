-- Its owner leaves a grave and rises `power` turns later: once, and not if a weapon that slays its sort killed it.
local graves = require("emblem_rift.lib.graves")
local skills = require("emblem.lib.skills")

return skills:define({
  on_death = function(battle, unit, skill, death)
    if unit.side == "player" or death.slain or skills.recall(unit, skill) then return end
    skills.remember(unit, skill, true)
    graves.dig(battle, unit, skill.power)
  end,
})
