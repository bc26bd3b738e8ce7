-- Attacks with a magical type of weapon reach `power` further.
local rl = require("riftloom")
local skills = require("emblem.lib.skills")

return skills:define({
  range = function(weapon, skill)
    return rl.get("emblem:weapon_type", weapon.type).magical and skill.power or 0
  end,
})
