-- Closes on the nearest foe. Among the cells that gain ground, a cautious squad prefers cover and company.
local field = require("tinker.lib.battle.field")
local judgement = require("tinker.lib.battle.judgement")
local list = require("core.lib.list")

return require("core.lib.behaviours"):define({
  params = { caution = 1 },
  ---@param battle TinkerBattle
  ---@param me Squad
  propose = function(battle, me, params)
    if me.attacked or me.moves == 0 then return nil, "tinker:passed_spent" end
    local map, friends = battle.data.map, battle:side(me.side)
    local distances = battle:walking_distances(
      me,
      list.map(battle:foes(me), function(foe)
        return foe.cell
      end)
    )
    local care, here = params.caution * judgement.insight(battle), distances[me.cell] or 0
    local best = list.best(battle:reachable(me), function(cell)
      if (distances[cell] or here) >= here then return nil end
      local safety = field.guard(map, me, cell) / 40
      for _, friend in ipairs(friends) do
        if friend ~= me and field.distance(map, cell, friend.cell) <= 2 then safety = safety + 0.2 end
      end
      return care * safety - distances[cell]
    end)
    return best and battle:move_command(me, best), "core:passed_no_way"
  end,
  ---@param battle TinkerBattle
  ---@param me Squad
  perform = function(battle, me, _, _, move)
    battle:apply(me, move)
  end,
})
