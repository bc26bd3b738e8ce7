-- Restores the user's MAG plus the staff's might to a wounded ally.
local effects = require("emblem.lib.effects")
local units = require("emblem.lib.units")

---@param unit Unit
---@param target Unit
---@param staff any
---@return integer
local function amount(unit, target, staff)
  return math.min(units.stats(unit).mag + staff.might, target.max_hp - target.hp)
end

---@type StaffEffect
local effect = {
  can_target = function(_, unit, target)
    return target.side == unit.side and target.hp < target.max_hp
  end,
  preview = function(unit, target, staff)
    return "emblem:heal_preview", { hp = amount(unit, target, staff) }
  end,
  apply = function(battle, unit, target, staff)
    battle:heal(target, amount(unit, target, staff), staff.name)
  end,
}

return effects.staves:define(effect)
