-- Aims a status staff at the lowest RES in reach, counting lords and healers lower still. It never casts in vain.
local behaviours = require("core.lib.behaviours")
local casting = require("emblem.lib.casting")
local combat = require("emblem.lib.combat")
local rules = require("emblem.lib.rules")
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")

return behaviours:define({
  ---@param battle EmblemBattle
  ---@param me Unit
  propose = function(battle, me)
    return casting.propose(battle, me, true, function(target, staff)
      local stats = units.stats(target)
      if target.side ~= "player" or combat.staff_hit(units.stats(me), stats, staff) == 0 then return nil end
      local is_prized = units.class(target).lord or weapons.has_staff(target)
      return (is_prized and rules.armoury.staff_targets.prized_res or 0) - stats.res
    end)
  end,
})
