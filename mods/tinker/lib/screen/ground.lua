-- A map's tiles as its biome draws them. Views cannot roll, so all variety comes from a tile's place.
local cells = require("core.lib.cells")
local grid = require("riftloom.grid")
local list = require("core.lib.list")
local rl = require("riftloom")

local FLOOR = "tinker:floor"
-- The track winds round unseen bumps, and goes far to avoid any terrain but open ground.
local TRACK_COSTS = { open = 1, bump = 4, other = 20 }

local ground = {}

---@param number integer
---@param count integer
---@return integer index From 1 to `count`.
local function scatter(number, count)
  return number * number % 251 % count + 1
end

---The open tiles of a way from the left edge to the right.
---@param map TileMap
---@return table<Cell, boolean>
local function track(map)
  local tiles, seed, found = {}, 0, {}
  for cell, terrain in ipairs(map.tiles) do
    if terrain ~= FLOOR then seed = (seed + cell) % 1000 end
    tiles[cell] = terrain ~= FLOOR and "other" or scatter(cell + seed, 3) == 1 and "bump" or "open"
  end
  local from = cells.at(map, 1, math.ceil(map.height / 2)) --[[@as Cell]]
  local to = cells.at(map, map.width, scatter(seed, map.height)) --[[@as Cell]]
  local ways = grid.new({ width = map.width, height = map.height, tiles = tiles, costs = TRACK_COSTS })
  for _, cell in ipairs(list.extend({ from }, ways:path({ from = from, to = to }) or {})) do
    found[cell] = map.tiles[cell] == FLOOR
  end
  return found
end

---@param map TileMap
---@param biome any
---@return string[] tiles
---@return table<string, TileLook> legend
function ground.draw(map, biome)
  local legend = {}
  ---A look has a key of the legend for each of its `over` sprites.
  local function add(name, terrain, look)
    local keys = {}
    for index = 1, look.over and #look.over or 1 do
      keys[index] = name .. index
      legend[keys[index]] = {
        sprites = look.ground or biome.ground,
        over = look.over and look.over[index],
        edge = look.edge,
        team = biome.color,
        glyph = terrain.glyph,
        name = rl.text(terrain.name),
      }
    end
    return keys
  end
  local tiles, variants = {}, { track = biome.track and add("track", rl.get("tinker:terrain", FLOOR), biome.track) }
  for _, terrain in ipairs(rl.list("tinker:terrain")) do
    variants[terrain.id] = add(terrain.id, terrain, biome.looks[terrain.id] or {})
  end
  local on_track = biome.track and track(map) or {}
  for cell, terrain in ipairs(map.tiles) do
    local keys = variants[on_track[cell] and "track" or terrain]
    tiles[cell] = keys[scatter(cell, #keys)]
  end
  return tiles, legend
end

return ground
