-- After a shot, falls back with what movement is left.
local list = require("core.lib.list")

return require("core.lib.behaviours"):define({
  params = { min_range = 3 },
  ---@param battle TinkerBattle
  ---@param me Squad
  propose = function(battle, me, params)
    if not me.attacked or me.moves == 0 or me.range < params.min_range then return nil end
    local foes = battle:foes(me)
    local farthest = list.best(battle:reachable(me), function(cell)
      local room = math.huge
      for _, foe in ipairs(foes) do
        room = math.min(room, battle:distance(cell, foe.cell))
      end
      return room
    end)
    return farthest and farthest ~= me.cell and battle:move_command(me, farthest) or nil
  end,
})
