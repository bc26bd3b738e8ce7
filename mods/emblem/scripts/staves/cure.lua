-- Cures an ally's ailment.
local effects = require("emblem.lib.effects")
local ailments = require("emblem.lib.ailments")
local units = require("emblem.lib.units")

---@type StaffEffect
local effect = {
  can_target = function(_, unit, target)
    return target.side == unit.side and units.is_hindered(target, "ailment")
  end,
  preview = function()
    return "emblem:cure_preview", {}
  end,
  apply = function(battle, _, target)
    ailments.cure(battle, target)
  end,
}

return effects.staves:define(effect)
