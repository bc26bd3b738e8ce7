-- Sends a unit whose move ends on it to its partner, if that is free.
local effects = require("emblem.lib.effects")
local rl = require("riftloom")
local warps = require("emblem_void.lib.warps")

rl.on("emblem:landings", function(landings, battle, unit)
  local warp_pairs = warps.on(battle.data.map)
  if not warp_pairs then return nil end
  local found = table.clone(landings)
  for _, pair in ipairs(warp_pairs) do
    for from = 1, 2 do
      local exit = pair[3 - from]
      -- A player's plan must not give away an enemy that stands on the exit in fog.
      local is_hidden = unit.side == "player" and not battle:sees(exit)
      if pair[from] ~= unit.cell and (is_hidden or battle:can_stand(unit, exit)) then found[pair[from]] = exit end
    end
  end
  return found
end)

---@type TerrainEffect
local effect = {
  on_stop = function(battle, cell, _, unit)
    local exit = warps.partner(battle.data.map, cell)
    if exit and battle:can_stand(unit, exit) then battle:teleport(unit, exit) end
  end,
}

return effects.terrain:define(effect)
