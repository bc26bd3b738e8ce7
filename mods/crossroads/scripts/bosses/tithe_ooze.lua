-- Summons as Funcy's Bone Warden does, splits as its slimes do, and at last rains acid.
local bosses = require("core.lib.bosses")
local moves = require("emblem.lib.boss_moves")

local SUMMON = {
  id = "core:summon",
  cooldown = 3,
  params = function(params)
    return { minion = params.minion, most = params.summon_most }
  end,
}

local SPLIT = {
  id = "funcy:split",
  params = function(params)
    return { at_percent = params.splits_at_percent, into = params.half }
  end,
}

local SPILL = moves.wind_up(
  "crossroads:move_spill",
  1,
  { shape = "fall", radius = 1, range = 5, sprite = "crossroads:effects/acid" }
)

return bosses:define({
  params = {
    swells_on_turn = 3,
    swells_at_percent = 80,
    splits_at_percent = 60,
    spills_at_percent = 20,
    half = "crossroads:ooze_half",
    minion = "crossroads:old_bones",
    summon_most = 2,
    damage = 6,
  },
  phases = {
    {
      id = "dredging",
      name = "crossroads:phase_dredging",
      description = "crossroads:phase_dredging_description",
      behaviours = { SUMMON, "emblem:hold_post" },
      ends_when = function(battle, me, params)
        return battle:turn() >= params.swells_on_turn or battle:is_down_to(me, params.swells_at_percent)
      end,
    },
    {
      id = "swelling",
      name = "crossroads:phase_swelling",
      description = "crossroads:phase_swelling_description",
      behaviours = { SPLIT, "core:attack", "core:approach" },
      -- Hemmed in, it cannot split, so the phase also ends by health.
      ends_when = function(battle, me, params)
        return me.halved or battle:is_down_to(me, params.spills_at_percent)
      end,
    },
    {
      id = "spilling",
      name = "crossroads:phase_spilling",
      description = "crossroads:phase_spilling_description",
      behaviours = { SPILL, "core:attack", "core:approach" },
    },
  },
})
