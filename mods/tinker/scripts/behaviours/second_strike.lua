-- Having attacked, gets its attack back if a foe is still in range.
return require("core.lib.behaviours"):define({
  free = true,
  ---@param battle TinkerBattle
  ---@param me Squad
  propose = function(battle, me)
    if not me.attacked then return nil, "tinker:passed_not_attacked" end
    return #battle:foes_within(me, me.range) > 0, "tinker:passed_out_of_range"
  end,
  ---@param battle TinkerBattle
  ---@param me Squad
  perform = function(battle, me)
    battle:announce(me, "tinker:second_strike", "tinker:about_second_strike")
    me.attacked = nil
  end,
})
