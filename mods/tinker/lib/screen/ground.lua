-- A map's tiles as its biome draws them. Views cannot roll, so all variety comes from a tile's place.
local cells = require("core.lib.cells")
local grid = require("riftloom.grid")
local rl = require("riftloom")

local FLOOR = "tinker:floor"
-- The track bends this often, in columns, and would rather go this far round than cross other terrain.
local STRETCH, DETOUR = 3, 12

local COSTS = {}
for _, terrain in ipairs(rl.list("tinker:terrain")) do
  COSTS[terrain.id] = terrain.id == FLOOR and 1 or DETOUR
end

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
  local ways, found, seed =
    grid.new({ width = map.width, height = map.height, tiles = map.tiles, costs = COSTS }), {}, 0
  for cell, terrain in ipairs(map.tiles) do
    if terrain ~= FLOOR then seed = (seed + cell) % 1000 end
  end
  local row, from = math.ceil(map.height / 2), nil
  for step = 0, math.ceil((map.width - 1) / STRETCH) do
    row = math.max(1, math.min(map.height, row + scatter(seed + step * 37, 3) - 2))
    local to = cells.at(map, math.min(map.width, 1 + step * STRETCH), row) --[[@as Cell]]
    if map.tiles[to] == FLOOR or step * STRETCH + 1 >= map.width then
      for _, cell in ipairs(from and ways:path({ from = from, to = to }) or { to }) do
        found[cell] = map.tiles[cell] == FLOOR
      end
      from = to
    end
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
