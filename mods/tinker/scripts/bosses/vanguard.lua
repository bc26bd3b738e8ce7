-- A plain test of tactics. What sets the Vanguard apart is its unit, and that unit's ability.
return require("core.lib.bosses"):define({
  phases = { { id = "charge", behaviours = { "core:attack", "tinker:advance" } } },
})
