-- A unit with no weapon keeps just behind the armed ally that is nearest the foe. With none left, it passes.
local behaviours = require("core.lib.behaviours")
local forecasts = require("emblem.lib.forecasts")
local list = require("core.lib.list")

return behaviours:define({
  ---@param battle EmblemBattle
  ---@param me Unit
  propose = function(battle, me)
    local foe = #forecasts.armaments(battle, me) == 0 and battle:nearest_foe(me)
    local guard = foe
      and list.best(battle:side(me.side), function(ally)
        return #forecasts.armaments(battle, ally) > 0 and -battle:distance(ally.cell, foe.cell) or nil
      end)
    if not foe or not guard then return nil, "emblem:passed_no_guard" end
    local distances = battle:walking_distances(me, { guard.cell })
    local cell = list.best(battle:reachable(me), function(option)
      return distances[option] and battle:distance(option, foe.cell) - 10 * distances[option]
    end)
    return cell and cell ~= me.cell and battle:move_command(me, cell) or { type = "wait", unit = me.id }
  end,
})
