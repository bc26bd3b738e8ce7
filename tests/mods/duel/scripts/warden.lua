local bosses = require("core.lib.bosses")

return bosses:define({
  params = { cracks_at = 60, shatters_at = 20 },
  phases = {
    {
      id = "tolling",
      behaviours = { "core:attack" },
      ends_when = function(battle, me, params)
        return battle:is_down_to(me, params.cracks_at)
      end,
    },
    {
      id = "cracked",
      name = "duel:cracked",
      on_enter = function(battle, me)
        battle:summon_near(me, "duel:rat", 1)
      end,
      behaviours = { "core:attack", "core:approach" },
      ends_when = function(battle, me, params)
        return battle:is_down_to(me, params.shatters_at)
      end,
    },
    {
      id = "shattered",
      behaviours = { { id = "core:summon", params = { minion = "duel:rat" }, uses = 1 }, "core:attack" },
    },
  },
})
