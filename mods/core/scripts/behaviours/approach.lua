-- Walks the shortest way towards the nearest foe. With `within`, it waits until one has come that close.
local behaviours = require("core.lib.behaviours")
local list = require("core.lib.list")

return behaviours:define({
  params = { within = 999 },
  ---@param battle Battle
  ---@param me Fighter
  propose = function(battle, me, params)
    local goals = list.map(battle:foes_within(me, params.within), function(foe)
      return foe.cell
    end)
    local reachable = #goals > 0 and battle:reachable(me) or {}
    if #reachable < 2 then return nil, "core:passed_no_way" end
    local distances = battle:walking_distances(me, goals)
    local cell = list.best(reachable, function(option)
      return distances[option] and -distances[option]
    end)
    return cell and cell ~= me.cell and battle:move_command(me, cell) or nil, "core:passed_no_way"
  end,
})
