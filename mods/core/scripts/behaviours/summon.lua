-- Calls a minion to its side while it is hurt enough, has a foe in mind, and has fewer than `most` standing.
local behaviours = require("core.lib.behaviours")
local list = require("core.lib.list")
local rl = require("riftloom")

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
  check_params = function(params)
    if params.minion:find(":") and rl.exists(params.minion) then return nil end
    return string.format("needs a record's full id, `mod:name`, as its `minion`, not %q", params.minion)
  end,
  ---@param battle Battle
  ---@param me Fighter
  propose = function(battle, me, params, memory)
    if not battle:is_down_to(me, params.at_percent) then return nil, "core:passed_unhurt" end
    if #battle:foes(me) == 0 then return nil, "core:passed_no_foe" end
    if #standing(battle, memory) >= params.most then return nil, "core:passed_enough_minions" end
    return #battle:room_near(params.minion, me.cell, params.range) > 0, "core:passed_no_room"
  end,
  ---@param battle Battle
  ---@param me Fighter
  perform = function(battle, me, params, memory)
    local minion = battle:summon_near(me, params.minion, params.range) --[[@as Fighter]]
    memory.minions = list.extend(standing(battle, memory), { minion.id })
  end,
})
