-- Is hard to hurt while his shieldbearers stand. Without them, he shakes the ground.
local bosses = require("core.lib.bosses")
local moves = require("emblem.lib.boss_moves")
local statuses = require("core.lib.statuses")

local BULWARK = "emblem:bulwark"

return bosses:define({
  params = { damage = 10, breaks_at_percent = 50, minion = "emblem:shieldbearer", minions = 2 },
  phases = {
    {
      id = "shield_wall",
      name = "emblem:phase_shield_wall",
      description = "emblem:phase_shield_wall_description",
      on_enter = function(battle, me, params)
        for _, guard in ipairs(moves.call_minions(battle, me, params)) do
          guard.tactic = "emblem:hold_post"
        end
        statuses.add(me, BULWARK, 1)
      end,
      behaviours = { "emblem:hold_post" },
      ends_when = function(battle, me, params)
        for _, ally in ipairs(battle:side(me.side)) do
          if ally.definition == params.minion then return battle:is_down_to(me, params.breaks_at_percent) end
        end
        return true
      end,
    },
    {
      id = "earthshaker",
      name = "emblem:phase_earthshaker",
      description = "emblem:phase_earthshaker_description",
      on_enter = function(_, me)
        statuses.remove(me, BULWARK)
      end,
      behaviours = {
        moves.wind_up(
          "emblem:move_quake",
          2,
          { shape = "ring", radius = 2, range = 4, sprite = "emblem:effects/rocks" }
        ),
        "emblem:hold_post",
      },
    },
  },
})
