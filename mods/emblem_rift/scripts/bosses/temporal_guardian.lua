-- Keeps its throne while the dead come through the portals. Badly hurt, it breaks free and hunts.
local bosses = require("core.lib.bosses")
local lava = require("emblem_rift.lib.lava")

---@param params Params
---@return Params
local function stasis(params)
  return { range = params.stasis_range }
end

---@param interval string The parameter that holds the number of turns between waves.
---@return fun(params: Params): Params
local function waves(interval)
  return function(params)
    return { minion = params.minion, every = params[interval] }
  end
end

return bosses:define({
  -- data/temporal_guardian.ron overrides these.
  params = {
    unbound_at_percent = 50,
    stasis_range = 5,
    minion = "emblem_rift:wight",
    wave_turns = 3,
    unbound_wave_turns = 2,
  },
  phases = {
    {
      id = "guardian",
      name = "emblem_rift:phase_guardian",
      description = "emblem_rift:phase_guardian_description",
      behaviours = {
        { id = "emblem_rift:call_waves", params = waves("wave_turns") },
        { id = "emblem_rift:stasis", params = stasis, uses = 1 },
        { id = "core:attack", params = { may_move = false } },
      },
      ends_when = bosses.down_to("unbound_at_percent"),
    },
    {
      id = "unbound",
      name = "emblem_rift:phase_unbound",
      description = "emblem_rift:phase_unbound_description",
      sprite = "emblem_rift:units/temporal_guardian_unbound",
      on_enter = function(battle)
        lava.close_in(battle)
      end,
      behaviours = {
        { id = "emblem_rift:call_waves", params = waves("unbound_wave_turns") },
        { id = "emblem_rift:stasis", params = stasis, uses = 1 },
        { id = "emblem_rift:warp_strike", cooldown = 1 },
        "core:attack",
        "core:approach",
      },
    },
  },
})
