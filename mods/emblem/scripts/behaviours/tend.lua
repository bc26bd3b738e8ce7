-- Heals the worst hurt ally in reach, of those at `at_percent` of their HP or less.
local behaviours = require("core.lib.behaviours")
local casting = require("emblem.lib.casting")
local units = require("emblem.lib.units")

return behaviours:define({
  params = { at_percent = 70 },
  ---@param battle EmblemBattle
  ---@param me Unit
  propose = function(battle, me, params)
    return casting.propose(battle, me, false, function(target)
      if units.is_object(target) or not battle:is_down_to(target, params.at_percent) then return nil end
      return target.max_hp - target.hp
    end)
  end,
})
