-- Takes a banner if it can, and makes for one when it has nobody to attack.
local behaviours = require("core.lib.behaviours")
local list = require("core.lib.list")
local terrain = require("emblem.lib.terrain")

return behaviours:define({
  ---@param battle EmblemBattle
  ---@param me Unit
  propose = function(battle, me)
    local distances = battle:walking_distances(me, terrain.tagged(battle, "banner"))
    local cell = list.least(battle:reachable(me), distances)
    if not cell then return nil, "emblem:passed_no_banner" end
    if distances[cell] > 0 and #battle:attacks(me) > 0 then return nil, "emblem:passed_can_attack" end
    return cell ~= me.cell and battle:move_command(me, cell) or nil, "emblem:passed_nearest_banner"
  end,
})
