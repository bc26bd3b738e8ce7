-- The bearer gives up its turn, and a squad that has attacked takes another.
return require("tinker.lib.battle.powers"):define({
  target = "ally",
  check = function(bearer, target)
    if bearer.moved or bearer.attacked then return "tinker:bearer_has_acted" end
    return not target.attacked and "tinker:must_have_attacked" or nil
  end,
  apply = function(battle, bearer, target)
    battle:spend(bearer)
    target.attacked, target.moves = nil, target.speed
  end,
})
