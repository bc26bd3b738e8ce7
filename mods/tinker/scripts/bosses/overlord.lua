-- Watches from the walls while the first host fights. When that is gone, it leads out the second.
local turns = require("core.lib.turns")

return require("core.lib.bosses"):define({
  params = { interlude = "tinker:gate_falls" },
  phases = {
    {
      id = "siege",
      behaviours = {},
      ---@param battle TinkerBattle
      ends_when = function(battle)
        return #battle:side("enemy") == 0 and #battle:side("player") > 0
      end,
    },
    {
      id = "sortie",
      name = "tinker:sortie",
      description = "tinker:about_sortie",
      ---@param battle TinkerBattle
      on_enter = function(battle, me, params)
        for _, squad in ipairs(battle:call_reserves()) do
          if squad.boss then squad.mind = me.mind end
        end
        battle.data.commander, battle.data.story = nil, params.interlude
        turns.hand_to(battle, "player")
      end,
      behaviours = { "core:attack", "tinker:advance" },
    },
  },
})
