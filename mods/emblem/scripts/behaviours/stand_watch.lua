-- Does nothing until a foe comes within `range`, it is hurt, or the party stalls. Then it stays awake.
local behaviours = require("core.lib.behaviours")
local tactics = require("emblem.lib.tactics")

return behaviours:define({
  params = { range = 3 },
  ---@param battle EmblemBattle
  ---@param me Unit
  on_turn = function(battle, me, params, memory)
    local is_alarmed = me.hp < me.max_hp or #battle:foes_within(me, params.range) > 0
    if is_alarmed or tactics.is_stalemate(battle) then memory.awake = true end
  end,
  propose = function(_, me, _, memory)
    return not memory.awake and { type = "wait", unit = me.id } or nil, "emblem:passed_awake"
  end,
})
