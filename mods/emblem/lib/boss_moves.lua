-- Pieces that the acts' boss scripts are put together from.
local boss_moves = {}

---A use of `emblem:wind_up`, which takes its damage, and its range if it has none, from the boss's parameters.
---@param name string A locale key. Its description's is the same with "_description".
---@param cooldown integer
---@param shape Params
---@return BehaviourUse
function boss_moves.wind_up(name, cooldown, shape)
  return {
    id = "emblem:wind_up",
    cooldown = cooldown,
    params = function(params)
      local values = table.clone(shape)
      values.name, values.description = name, name .. "_description"
      values.damage, values.range = params.damage, shape.range or params.range
      return values
    end,
  }
end

---Calls the boss's `minion` to its side, `minions` times.
---@param battle EmblemBattle
---@param me Unit
---@param params Params
---@return Unit[] called
function boss_moves.call_minions(battle, me, params)
  local called = {}
  for _ = 1, params.minions do
    called[#called + 1] = battle:summon_near(me, params.minion, 3)
  end
  return called
end

return boss_moves
