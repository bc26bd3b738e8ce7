-- After a shot, falls back with what movement is left.
local list = require("core.lib.list")

return require("core.lib.behaviours"):define({
  params = { min_range = 3 },
  ---@param battle TinkerBattle
  ---@param me Squad
  propose = function(battle, me, params)
    if me.range < params.min_range then return nil, "tinker:passed_short_range" end
    if not me.attacked then return nil, "tinker:passed_not_attacked" end
    if me.moves == 0 then return nil, "tinker:passed_spent" end
    local foes = battle:foes(me)
    local farthest = list.best(battle:reachable(me), function(cell)
      local room = math.huge
      for _, foe in ipairs(foes) do
        room = math.min(room, battle:distance(cell, foe.cell))
      end
      return room
    end)
    return farthest and farthest ~= me.cell and battle:move_command(me, farthest) or nil, "tinker:passed_farthest"
  end,
})
