-- Backs away from a foe that has come closer than `min_range`, and no further than it must.
local behaviours = require("core.lib.behaviours")
local list = require("core.lib.list")

return behaviours:define({
  params = { min_range = 3 },
  ---@param battle Battle
  ---@param me Fighter
  propose = function(battle, me, params)
    local foe = battle:nearest_foe(me)
    if not foe or battle:distance(me.cell, foe.cell) >= params.min_range then return nil, "core:passed_far_enough" end
    local cell = list.best(battle:reachable(me), function(option)
      return math.min(battle:distance(option, foe.cell), params.min_range)
    end)
    return cell and cell ~= me.cell and battle:move_command(me, cell) or nil, "core:passed_far_enough"
  end,
})
