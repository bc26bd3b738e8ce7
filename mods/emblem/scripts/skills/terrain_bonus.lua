-- Its bonus applies on its `terrain`.
local combat = require("emblem.lib.combat")
local skills = require("emblem.lib.skills")

return skills:define({
  prepare = function(side, skill, battle)
    if table.find(skill.terrain, battle:terrain(side.cell).id) then combat.add_bonus(side, skill.bonus) end
  end,
})
