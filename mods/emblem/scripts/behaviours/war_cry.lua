-- Once a foe is within `range`, puts every ally that near under a status. It can still act afterwards.
local behaviours = require("core.lib.behaviours")

return behaviours:define({
  params = {
    name = "emblem:move_war_cry",
    description = "emblem:move_war_cry_description",
    status = "emblem:roused",
    turns = 2,
    range = 6,
  },
  free = true,
  ---@param battle EmblemBattle
  ---@param me Unit
  propose = function(battle, me, params)
    return #battle:foes_within(me, params.range) > 0, "core:passed_none_near"
  end,
  ---@param battle EmblemBattle
  ---@param me Unit
  perform = function(battle, me, params, memory)
    battle:announce(me, params.name, memory.times_used == 1 and params.description or nil, { range = params.range })
    battle:afflict(me, params.status, params.turns)
    for _, ally in ipairs(battle:allies_within(me, params.range)) do
      battle:afflict(ally, params.status, params.turns)
    end
  end,
})
