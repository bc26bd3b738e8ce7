-- Breaks one empty tile of Void Floor, at random. It can still act afterwards.
local behaviours = require("core.lib.behaviours")
local floor = require("emblem_void.lib.floor")
local terrain = require("emblem.lib.terrain")

return behaviours:define({
  params = { leaves = "emblem_void:time_fracture" },
  free = true,
  ---@param battle EmblemBattle
  propose = function(battle)
    local empty = floor.empty(battle)
    return #empty > 0 and empty, "emblem_void:passed_no_floor"
  end,
  ---@param battle EmblemBattle
  ---@param me Unit
  perform = function(battle, me, params, memory, empty)
    local explanation = memory.times_used == 1 and "emblem_void:temporal_collapse_description" or nil
    battle:announce(me, "emblem_void:temporal_collapse", explanation)
    local cell = battle.game:dice("emblem_void:collapse"):pick(empty)
    battle.game:emit({ type = "emblem_void:tile_collapsed", cell = cell })
    terrain.change(battle, { cell }, params.leaves)
  end,
})
