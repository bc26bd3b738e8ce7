-- Strikes the cells of the unit's own pattern, whoever stands there.
return require("tinker.lib.attacks"):define({
  name = "tinker:magic",
  description = "tinker:about_magic",
  icon = "tinker:icons/magic",
  magical = true,
  projectile = "tinker:effects/arcane",
  sound = "core:spell",
  aim = function(striker)
    return striker.pattern
  end,
})
