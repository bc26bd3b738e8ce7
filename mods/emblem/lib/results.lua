-- What a battle hands back to the scene that began it.
local list = require("core.lib.list")
local units = require("emblem.lib.units")

---@class BattleResult
---@field outcome "victory"|"defeat"
---@field objective string
---@field turns integer
---@field par? integer
---@field rewinds integer The charges that are left.
---@field survivors Unit[] Of those who were deployed.
---@field recruits Unit[] Won over, or still standing at a victory.
---@field fallen Unit[]
---@field kills {level: integer, boss: boolean}[]

local results = {}

---Drops all that lasts only for a battle.
---@param unit Unit
---@return Unit rested It shares lists with `unit`, until `game:pop` copies it.
local function stand_down(unit)
  local rested = table.clone(unit)
  units.refresh(rested)
  rested.cell, rested.post, rested.rests, rested.memory, rested.statuses, rested.mind = 0, nil, nil, nil, nil, nil
  rested.side, rested.boon, rested.recruited = "player", nil, nil
  if rested.hp > 0 then units.fit_health(rested) end
  rested.weapons = list.map(unit.weapons, function(carried)
    if not carried.spent then return carried end
    local fresh = table.clone(carried)
    fresh.spent = nil
    return fresh
  end)
  return rested
end

---@param battle EmblemBattle
---@return BattleResult
function results.of(battle)
  local data, survivors, recruits = battle.data, {}, {}
  local rescued = data.outcome == "victory" and battle:side("neutral") or {}
  for _, group in ipairs({ battle:side("player"), data.escaped, rescued }) do
    for _, unit in ipairs(group) do
      table.insert((unit.recruited or unit.side ~= "player") and recruits or survivors, stand_down(unit))
    end
  end
  return {
    outcome = data.outcome,
    objective = data.objective.id,
    turns = battle:turn(),
    par = data.par,
    rewinds = data.rewinds or 0,
    survivors = survivors,
    recruits = recruits,
    fallen = list.map(data.fallen, stand_down),
    kills = data.kills,
  }
end

return results
