-- Sends a minion every few turns, unless someone stands on it. A player's unit that waits on it seals it.
local effects = require("emblem.lib.effects")
local portals = require("emblem_rift.lib.portals")
local terrain = require("emblem.lib.terrain")

---@type TerrainEffect
local effect = {
  params = { minion = "emblem_rift:revenant", every = 3, leaves = "emblem_rift:basalt" },
  on_phase_end = function(battle, cells, _, side)
    local turn, minion = portals.next_wave(battle, cells[1])
    if side ~= "enemy" or turn > battle:turn() then return end
    battle:store("emblem_rift").last_wave = turn
    for _, cell in ipairs(cells) do
      if battle:can_stand(minion, cell) then battle:spawn(minion, cell, "enemy") end
    end
  end,
  on_wait = function(battle, cell, params, unit)
    battle:report(unit, { type = "emblem_rift:portal_sealed" })
    terrain.change(battle, { cell }, params.leaves)
  end,
}

return effects.terrain:define(effect)
