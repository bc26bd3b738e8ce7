-- Restores HP to a wounded user.
local effects = require("emblem.lib.effects")

---@type ItemEffect
local effect = {
  params = { hp = 10 },
  check = function(_, unit)
    return unit.hp == unit.max_hp and "emblem:unhurt" or nil
  end,
  apply = function(battle, unit, item, params)
    battle:heal(unit, params.hp, item.name)
  end,
}

return effects.items:define(effect)
