-- Cures its user's ailment, and restores a little HP.
local effects = require("emblem.lib.effects")
local ailments = require("emblem.lib.ailments")
local units = require("emblem.lib.units")

---@type ItemEffect
local effect = {
  params = { hp = 5 },
  cures = true,
  check = function(unit)
    return unit.hp == unit.max_hp and not units.is_hindered(unit, "ailment") and "emblem:nothing_to_cure" or nil
  end,
  apply = function(unit, item, params, battle)
    if battle then
      ailments.cure(battle, unit)
      battle:heal(unit, params.hp, item.name)
    else
      unit.hp = math.min(unit.max_hp, unit.hp + params.hp)
    end
  end,
}

return effects.items:define(effect)
