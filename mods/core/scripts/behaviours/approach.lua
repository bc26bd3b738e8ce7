-- Walks the shortest way towards the nearest foe. With `within`, it waits until one has come that close.
local behaviours = require("core.lib.behaviours")
local list = require("core.lib.list")

return behaviours:define({
  params = { within = 999 },
  ---@param battle Battle
  ---@param me Fighter
  propose = function(battle, me, params)
    local foes = battle:foes_within(me, params.within)
    local reachable = #foes > 0 and battle:reachable(me)
    if not reachable or #reachable < 2 then return nil, "core:passed_no_way" end
    local goals = table.create(#foes)
    for index = 1, #foes do
      goals[index] = foes[index].cell
    end
    local cell = list.least(reachable, battle:walking_distances(me, goals))
    return cell and cell ~= me.cell and battle:move_command(me, cell) or nil, "core:passed_no_way"
  end,
})
