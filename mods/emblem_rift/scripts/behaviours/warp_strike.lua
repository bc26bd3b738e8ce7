-- Teleports beside the foe with the least HP that has room beside it. The next behaviour in the list strikes.
local behaviours = require("core.lib.behaviours")
local list = require("core.lib.list")

---@param battle Battle
---@param me Fighter
---@param foe Fighter
---@return Cell? cell The free cell beside the foe that has the fewest other foes near it.
local function landing(battle, me, foe)
  return (
    list.best(battle:room_near(me, foe.cell, 1), function(cell)
      if cell == me.cell then return nil end
      return -list.sum(battle:foes(me), function(other)
        return battle:distance(cell, other.cell) <= 2 and 1 or 0
      end)
    end)
  )
end

return behaviours:define({
  free = true,
  ---@param battle Battle
  ---@param me Fighter
  propose = function(battle, me)
    local prey = list.best(battle:foes(me), function(foe)
      return landing(battle, me, foe) and -battle:health(foe)
    end)
    return prey and landing(battle, me, prey), "emblem_rift:passed_no_landing"
  end,
  ---@param battle Battle
  ---@param me Fighter
  perform = function(battle, me, _, memory, cell)
    local explanation = memory.times_used == 1 and "emblem_rift:warp_strike_description" or nil
    battle:announce(me, "emblem_rift:warp_strike", explanation)
    battle:teleport(me, cell)
  end,
})
