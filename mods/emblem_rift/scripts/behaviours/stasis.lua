-- Once a foe has come within `range`, freezes any one of them, at random. It can still act afterwards.
local behaviours = require("core.lib.behaviours")

return behaviours:define({
  params = { range = 5, turns = 1, status = "emblem_rift:stasis" },
  free = true,
  ---@param battle Battle
  ---@param me Fighter
  propose = function(battle, me, params)
    return #battle:foes_within(me, params.range) > 0, "core:passed_none_near"
  end,
  ---@param battle Battle
  ---@param me Fighter
  perform = function(battle, me, params)
    local victim = battle.game:dice("emblem_rift:stasis"):pick(battle:foes(me)) --[[@as Fighter]]
    battle:announce(me, "emblem_rift:stasis", "emblem_rift:stasis_description")
    battle:afflict(victim, params.status, params.turns)
  end,
})
