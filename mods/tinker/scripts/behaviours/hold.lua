-- Stays put until any of its side is approached or hurt, or its patience runs out.
return require("core.lib.behaviours"):define({
  params = { within = 5, until_round = 4 },
  ---@param battle TinkerBattle
  ---@param me Squad
  on_turn = function(battle, me, params)
    if battle.data.roused then return end
    if battle:turn() >= params.until_round or #battle:foes_within(me, params.within) > 0 then
      battle.data.roused = true
    end
  end,
  ---@param battle TinkerBattle
  propose = function(battle)
    return not battle.data.roused, "tinker:passed_roused"
  end,
  perform = function() end,
})
