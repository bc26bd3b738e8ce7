-- A squad that has moved and attacked gets its movement back.
return require("tinker.lib.battle.powers"):define({
  target = "ally",
  check = function(_, target)
    return not (target.moved and target.attacked) and "tinker:must_have_moved_and_attacked" or nil
  end,
  apply = function(_, _, target)
    target.moves = target.speed
  end,
})
