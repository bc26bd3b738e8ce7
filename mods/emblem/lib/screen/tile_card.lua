-- What a cell's terrain does.
local hooks = require("emblem.lib.hooks")
local list = require("core.lib.list")
local rl = require("riftloom")
local terrain = require("emblem.lib.terrain")
local w = require("core.lib.widgets")

local tile_card = {}

---@param tile any
---@return string
local function costs(tile)
  local lines = list.map(rl.list("emblem:move_type"), function(move_type)
    local cost = terrain.cost(move_type.id, tile.id)
    return rl.text(
      cost and "emblem:move_cost" or "emblem:cannot_enter",
      { name = rl.text(move_type.name), cost = cost }
    )
  end)
  return table.concat(lines, "\n")
end

---@param battle EmblemBattle
---@param cell Cell
---@return Widget
function tile_card.draw(battle, cell)
  local tile, notes = battle:terrain(cell), {}
  if tile.description then notes[#notes + 1] = rl.text(tile.description) end
  if tile.heals > 0 then notes[#notes + 1] = rl.text("emblem:terrain_heals", { percent = tile.heals }) end
  if battle:sees(cell) then hooks.cell_described:fire(notes, battle, cell) end
  return w.column({
    gap = 2,
    tooltip = rl.text("emblem:about_terrain") .. "\n" .. costs(tile),
    w.row({
      w.icon(tile.over or tile.sprites[1], 26, tile.tint),
      w.text(rl.text(tile.name), "accent"),
      { type = "spacer" },
      w.small(rl.text("emblem:terrain_figures", { avoid = tile.avoid, def = tile.def })),
    }),
    #notes > 0 and w.small(table.concat(notes, " ")),
  })
end

return tile_card
