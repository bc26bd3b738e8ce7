-- Marches with the host, and once in the battle attacks twice in a turn.
return require("core.lib.bosses"):define({
  phases = {
    { id = "command", behaviours = { { id = "tinker:second_strike", uses = 1 }, "core:attack", "tinker:advance" } },
  },
})
