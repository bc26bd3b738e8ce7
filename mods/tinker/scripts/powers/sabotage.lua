-- Hinders every enemy squad.
return require("tinker.lib.battle.powers"):define({
  params = { status = "tinker:sabotaged", turns = 1 },
  apply = function(battle, bearer, _, params)
    for _, foe in ipairs(battle:foes(bearer)) do
      battle:afflict(foe, params.status, params.turns)
    end
  end,
})
