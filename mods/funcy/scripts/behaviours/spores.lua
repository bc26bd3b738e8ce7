-- Leaves a cloud when it dies, and breathes one at a foe within `range`, in a game that has `release_cloud`.
local behaviours = require("core.lib.behaviours")
local grid = require("riftloom.grid")

---@param battle any
---@param centre Cell
---@param params Params
local function release(battle, centre, params)
  local area = grid.area(battle:size(), centre, { type = "diamond", radius = params.radius })
  if battle.release_cloud then battle:release_cloud(params.cloud, area, params.turns) end
end

return behaviours:define({
  params = { cloud = "funcy:spore_cloud", radius = 1, turns = 4, range = 0 },
  propose = function(battle, me, params)
    return battle.release_cloud and battle:foes_within(me, params.range)[1], "core:passed_none_near"
  end,
  perform = function(battle, me, params, _, foe)
    battle.game:emit({ type = "funcy:said", text = "funcy:log_spores", values = { name = battle:name(me) } })
    release(battle, foe.cell, params)
  end,
  on_death = function(battle, me, params)
    release(battle, me.cell, params)
  end,
})
