-- Calls a minion to its side while it is hurt enough, has a foe in mind, and has fewer than `most` standing.
local behaviours = require("core.lib.behaviours")
local list = require("core.lib.list")

---@param battle Battle
---@param memory {minions: integer[]?}
---@return integer[]
local function standing(battle, memory)
  return list.filter(memory.minions or {}, function(id)
    return battle:fighter(id)
  end)
end

return behaviours:define({
  params = { minion = "", most = 3, range = 1, at_percent = 100 },
  ---@param battle Battle
  ---@param me Fighter
  propose = function(battle, me, params, memory)
    return battle:is_down_to(me, params.at_percent)
      and #battle:foes(me) > 0
      and #standing(battle, memory) < params.most
      and #battle:room_near(params.minion, me.cell, params.range) > 0
  end,
  ---@param battle Battle
  ---@param me Fighter
  perform = function(battle, me, params, memory)
    local minion = battle:summon_near(me, params.minion, params.range) --[[@as Fighter]]
    memory.minions = list.extend(standing(battle, memory), { minion.id })
  end,
})
