-- A squad that has attacked may attack again.
return require("tinker.lib.battle.powers"):define({
  target = "ally",
  check = function(_, target)
    return not target.attacked and "tinker:must_have_attacked" or nil
  end,
  apply = function(_, _, target)
    target.attacked = nil
  end,
})
