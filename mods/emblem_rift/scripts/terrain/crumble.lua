-- Falls away as the player's phase begins, once nobody stands on it.
local effects = require("emblem.lib.effects")
local list = require("core.lib.list")
local terrain = require("emblem.lib.terrain")

---@type TerrainEffect
local effect = {
  params = { becomes = "emblem_rift:pit" },
  on_phase_start = function(battle, cells, params, side)
    if side ~= "player" then return end
    local empty = list.filter(cells, function(cell)
      return not battle:unit_at(cell)
    end)
    if #empty == 0 then return end
    battle.game:emit({ type = "emblem_rift:floor_fell" })
    terrain.change(battle, empty, params.becomes)
  end,
}

return effects.terrain:define(effect)
