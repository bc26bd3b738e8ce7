-- Runs once it has loot, or is down to `at_percent`, and in time slips away. Cornered, it passes.
local behaviours = require("core.lib.behaviours")
local list = require("core.lib.list")

---@param battle Battle
---@param me Fighter
---@param from Cell
---@return Command? move
local function step_away(battle, me, from)
  local distances = battle:walking_distances(me, { from })
  local cell = list.best(battle:reachable(me), function(option)
    return distances[option] or math.huge
  end)
  local move = cell and cell ~= me.cell and battle:move_command(me, cell) or nil
  return move and not battle:check(me, move) and move or nil
end

return behaviours:define({
  params = { at_percent = 0, vanishes_after = 5 },
  on_turn_end = function(battle, me, params, memory)
    local foe = battle:nearest_foe(me)
    memory.from = foe and foe.cell or memory.from
    if me.loot or battle:is_down_to(me, params.at_percent) then memory.since = memory.since or battle:turn() end
  end,
  propose = function(battle, me, params, memory)
    if not memory.since then return nil, "funcy:passed_unafraid" end
    local has_run = battle:turn() > memory.since + params.vanishes_after
    if has_run and (not battle.is_bolt_hole or battle:is_bolt_hole(me)) then return { vanish = true } end
    local foe = battle:nearest_foe(me)
    local from = foe and foe.cell or memory.from
    return from and step_away(battle, me, from), "funcy:passed_cornered"
  end,
  perform = function(battle, me, _, _, plan)
    if plan.vanish then return battle:remove(me) end
    battle:apply(me, plan)
  end,
  -- Its move spends the fighter's action, if the game says so.
  free = true,
})
