-- At the end of each turn, each cell of it moves one step on to open ground, and cools behind.
local cells = require("core.lib.cells")
local effects = require("emblem.lib.effects")
local lava = require("emblem_rift.lib.lava")
local list = require("core.lib.list")
local terrain = require("emblem.lib.terrain")

---@type TerrainEffect
local effect = {
  params = { leaves = "emblem_rift:basalt" },
  on_phase_end = function(battle, sources, params, side)
    if side ~= "enemy" then return end
    for _, source in ipairs(sources) do
      local open = list.filter(cells.beside(battle:size(), source), function(cell)
        return lava.can_cover(battle, cell)
      end)
      local next_cell = battle.game:dice("emblem_rift:lava"):pick(open)
      if next_cell and #lava.flood(battle, { next_cell }, battle:terrain(source).id) > 0 then
        terrain.change(battle, { source }, params.leaves)
      end
    end
  end,
}

return effects.terrain:define(effect)
