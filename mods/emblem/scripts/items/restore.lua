-- Restores HP to a wounded user.
local effects = require("emblem.lib.effects")

---@type ItemEffect
local effect = {
  params = { hp = 10 },
  check = function(unit)
    return unit.hp == unit.max_hp and "emblem:unhurt" or nil
  end,
  apply = function(unit, item, params, battle)
    if battle then return battle:heal(unit, params.hp, item.name) end
    unit.hp = math.min(unit.max_hp, unit.hp + params.hp)
  end,
}

return effects.items:define(effect)
