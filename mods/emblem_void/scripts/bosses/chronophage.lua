-- It watches, and undoes its first defeat. Beaten again, it hunts, with its own past at its heels. At the last it
-- tears its world apart. Whenever a Healing Void is destroyed, it reels.
local bosses = require("core.lib.bosses")
local floor = require("emblem_void.lib.floor")
local skills = require("emblem.lib.skills")
local warps = require("emblem_void.lib.warps")
local watch = require("emblem_void.lib.watch")

---@type BehaviourUse
local WAVES = {
  id = "emblem_void:waves",
  params = function(params)
    return { every = params.wave_turns, size = params.wave_size }
  end,
}

---@type BehaviourUse
local LAST_WAVE = {
  id = "emblem_void:last_wave",
  params = function(params)
    return { size = params.last_wave_size }
  end,
}

---@type BehaviourUse
local LOOP_ECHO = {
  id = "emblem_void:loop_echo",
  cooldown = 1,
  params = function(params)
    return { percent = params.echo_percent, delay = params.echo_delay }
  end,
}

return bosses:define({
  -- data/chronophage.ron overrides these.
  params = {
    unravels_at_percent = 60,
    rewinds_to_percent = 80,
    desperate_at_percent = 30,
    shatter_turns = 2,
    echo_percent = 30,
    echo_delay = 2,
    wave_turns = 3,
    wave_size = 2,
    last_wave_size = 4,
  },

  on_turn = watch.note_place,
  on_damaged = function(_, me, _, _, hit)
    watch.note_wound(me, hit)
  end,
  on_turn_end = function(_, me)
    watch.forget_wounds(me)
  end,
  on_void_destroyed = function(battle, me, params)
    battle:announce(me, "emblem_void:void_shatter", "emblem_void:void_shatter_description", params)
    battle:afflict(me, "emblem_void:void_shatter", params.shatter_turns)
  end,

  phases = {
    {
      id = "observer",
      name = "emblem_void:phase_observer",
      description = "emblem_void:phase_observer_description",
      behaviours = {
        WAVES,
        { id = "emblem_void:avenge", params = { may_move = false } },
        { id = "core:attack", params = { may_move = false } },
      },
      on_damaged = function(battle, me, params, memory, hit)
        if memory.rewound or not battle:is_down_to(me, params.unravels_at_percent) then return end
        memory.rewound = true
        if hit.strike then hit.strike.fight.ended = true end
        battle:announce(me, "emblem_void:rewind", "emblem_void:rewind_description", params)
        battle:set_health(me, me.max_hp * params.rewinds_to_percent / 100, nil, "emblem_void:rewind")
      end,
      ends_when = bosses.down_to("unravels_at_percent"),
    },
    {
      id = "unraveler",
      name = "emblem_void:phase_unraveler",
      description = "emblem_void:phase_unraveler_description",
      sprite = "emblem_void:units/chronophage_unraveler",
      on_enter = function(battle, me)
        skills.learn(me, "emblem_void:unmoored")
        warps.shuffle(battle)
        floor.grow_null_zones(battle)
      end,
      behaviours = { WAVES, LOOP_ECHO, "emblem_void:avenge", "core:attack", "core:approach" },
      ends_when = bosses.down_to("desperate_at_percent"),
    },
    {
      id = "desperate",
      name = "emblem_void:phase_desperate",
      description = "emblem_void:phase_desperate_description",
      sprite = "emblem_void:units/chronophage_desperate",
      on_enter = function(_, me)
        skills.learn(me, "emblem_void:last_seconds")
      end,
      behaviours = {
        LAST_WAVE,
        LOOP_ECHO,
        { id = "emblem_void:temporal_collapse", cooldown = 1 },
        "emblem_void:avenge",
        "core:attack",
        "core:approach",
      },
    },
  },
})
