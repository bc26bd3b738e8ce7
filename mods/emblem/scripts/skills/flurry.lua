-- An attack becomes `power` strikes at half damage.
local skills = require("emblem.lib.skills")

return skills:define({
  on_attack = function(volley, skill)
    if not skills.triggers(volley.battle, volley.by, skill) then return end
    volley.strikes, volley.damage = skill.power, math.max(1, math.floor(volley.damage / 2))
  end,
})
