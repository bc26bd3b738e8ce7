-- On some turns it moves at random.
local behaviours = require("core.lib.behaviours")

return behaviours:define({
  params = { chance = 30 },
  ---@param battle Battle
  on_turn = function(battle, me, params, memory)
    local dice = battle.game:dice("funcy:flutter")
    memory.to = battle:foes(me)[1] and dice:chance(params.chance) and dice:pick(battle:reachable(me)) or nil
  end,
  ---@param battle Battle
  propose = function(battle, me, _, memory)
    return memory.to and memory.to ~= me.cell and battle:move_command(me, memory.to) or nil, "funcy:passed_steady"
  end,
})
