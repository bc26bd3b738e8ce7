-- Gives a foe an ailment, unless it resists.
local effects = require("emblem.lib.effects")
local combat = require("emblem.lib.combat")
local rl = require("riftloom")
local units = require("emblem.lib.units")

---@type StaffEffect
local effect = {
  params = { status = "emblem:sleep", fewest_turns = 1, most_turns = 1 },
  harms = true,
  can_target = function(_, unit, target)
    return target.side ~= unit.side and not units.is_hindered(target, "ailment")
  end,
  preview = function(unit, target, staff)
    return "emblem:afflict_preview", { hit = combat.staff_hit(units.stats(unit), units.stats(target), staff) }
  end,
  apply = function(battle, unit, target, staff, params)
    local dice = battle.game:dice("emblem:combat")
    battle:report(unit, { type = "emblem:skill_used", skill = staff.name })
    if dice:chance(combat.staff_hit(units.stats(unit), units.stats(target), staff)) then
      battle:afflict(target, params.status, dice:roll(params.fewest_turns, params.most_turns))
    else
      battle:report(target, { type = "emblem:resisted", status = rl.get("emblem:status", params.status).name })
    end
  end,
}

return effects.staves:define(effect)
