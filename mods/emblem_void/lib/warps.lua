-- Warp tiles. A tile's partner is the other cell of the same terrain, so the map alone holds the pairing.
local list = require("core.lib.list")
local rl = require("riftloom")
local terrain = require("emblem.lib.terrain")

---@class WarpPair
---@field tile string
---@field [integer] Cell

-- Only a cache: every move asks, and a map's `tiles` are replaced when they change.
local last = {}

local warps = {}

---@type string[]
warps.TILES = list.map(rl.list("emblem:terrain"), function(tile)
  return tile.effect and tile.effect.id == "emblem_void:warp" and tile.id or nil
end)

---@param map TileMap
---@return WarpPair[]? pairs Nil if there are none.
function warps.on(map)
  if map.tiles == last.tiles then return last.found end
  local found = nil
  for _, tile in ipairs(warps.TILES) do
    local ends = terrain.cells(map, tile)
    if #ends > 1 then found = list.extend(found or {}, { { ends[1], ends[2], tile = tile } }) end
  end
  last = { tiles = map.tiles, found = found }
  return found
end

---@param map TileMap
---@param cell Cell
---@return Cell?
function warps.partner(map, cell)
  for _, pair in ipairs(warps.on(map) or {}) do
    if pair[1] == cell then return pair[2] end
    if pair[2] == cell then return pair[1] end
  end
  return nil
end

---Gives new partners to the warps of every pair that nobody stands on.
---@param battle EmblemBattle
function warps.shuffle(battle)
  local dice = battle.game:dice("emblem_void:warps")
  local free = dice:shuffled(list.filter(warps.on(battle.data.map) or {}, function(pair)
    return not battle:unit_at(pair[1]) and not battle:unit_at(pair[2])
  end))
  if #free < 2 then return end
  -- Each pair hands one end on to the next, so no warp keeps its partner.
  for index, pair in ipairs(free) do
    terrain.change(battle, { pair[dice:roll(1, 2)] }, free[index % #free + 1].tile)
  end
end

return warps
