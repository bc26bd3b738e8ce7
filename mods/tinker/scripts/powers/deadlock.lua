-- One enemy squad loses its turn.
return require("tinker.lib.battle.powers"):define({
  params = { status = "tinker:shackled", turns = 1 },
  target = "enemy",
  apply = function(battle, _, target, params)
    battle:afflict(target, params.status, params.turns)
  end,
})
