-- Summons as Funcy's Bone Warden does, and splits as its slimes do.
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

return bosses:define({
  params = {
    swells_at_percent = 75,
    splits_at_percent = 60,
    spills_at_percent = 20,
    half = "crossroads:ooze_half",
    minion = "crossroads:old_bones",
    summon_most = 2,
  },
  phases = {
    {
      id = "dredging",
      name = "crossroads:phase_dredging",
      description = "crossroads:phase_dredging_description",
      sprite = "crossroads:portraits/tithe_ooze",
      behaviours = { SUMMON, "emblem:hold_post" },
      ends_when = moves.down_to("swells_at_percent"),
    },
    {
      id = "swelling",
      name = "crossroads:phase_swelling",
      description = "crossroads:phase_swelling_description",
      sprite = "crossroads:portraits/tithe_ooze",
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
      sprite = "crossroads:portraits/tithe_ooze",
      behaviours = { SUMMON, "core:attack", "core:approach" },
    },
  },
})
