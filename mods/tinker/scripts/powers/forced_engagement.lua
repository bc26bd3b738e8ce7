-- Destroying a squad gives the bearer its movement back.
return require("tinker.lib.battle.powers"):define({
  on_kill = function(_, bearer)
    bearer.moves = bearer.speed
  end,
})
