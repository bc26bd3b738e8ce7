-- The squads in reserve march in.
return require("tinker.lib.battle.conditions"):define({
  params = { after_round = 3 },
  on_round = function(battle, params)
    if battle:turn() == params.after_round + 1 then battle:call_reserves() end
  end,
})
