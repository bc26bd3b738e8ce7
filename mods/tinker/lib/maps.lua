-- Makes battlefields. The player deploys on the left, and every open tile can be walked to from every other.
local cells = require("core.lib.cells")
local grid = require("riftloom.grid")
local rl = require("riftloom")
local rules = require("tinker.lib.rules")

---@class Battlefield: TileMap
---@field zone Cell[] Where the player may deploy, best first.

local FLOOR, WALL, ROUGH, COVER = "tinker:floor", "tinker:wall", "tinker:rough", "tinker:cover"
local CLUMP_DENSITY, CLEARING_RADIUS, GAPS = 60, 2, 3

local COSTS = {}
for _, terrain in ipairs(rl.list("tinker:terrain")) do
  COSTS[terrain.id] = terrain.cost
end

local maps = {}

---@param map TileMap
---@return Grid
function maps.grid(map)
  return grid.new({ width = map.width, height = map.height, tiles = map.tiles, costs = COSTS, diagonal = true })
end

---@param map TileMap
---@param cell Cell
---@return boolean
function maps.is_open(map, cell)
  return COSTS[map.tiles[cell]] ~= nil
end

---@param map Battlefield
---@param dice Dice
---@param biome any
local function scatter(map, dice, biome)
  local rough, cover = biome.walls + biome.rough, biome.walls + biome.rough + biome.cover
  for cell = 1, map.width * map.height do
    local roll = dice:roll(1, 100)
    map.tiles[cell] = roll <= biome.walls and WALL or roll <= rough and ROUGH or roll <= cover and COVER or FLOOR
  end
  for _ = 1, biome.clumps do
    local side = dice:roll(2, 3)
    local patch = { type = "rectangle", width = side, height = side }
    for _, cell in ipairs(grid.area(map, dice:roll(1, #map.tiles), patch)) do
      if dice:chance(CLUMP_DENSITY) then map.tiles[cell] = WALL end
    end
  end
  for _ = 1, biome.clearings do
    for _, cell in ipairs(grid.area(map, dice:roll(1, #map.tiles), { type = "circle", radius = CLEARING_RADIUS })) do
      map.tiles[cell] = FLOOR
    end
  end
end

---@param map Battlefield
---@param dice Dice
---@param count integer
local function raise_chokes(map, dice, count)
  for index = 1, count do
    local x = math.floor(map.width / 4 + index * map.width / 2 / (count + 1)) + dice:roll(0, 1)
    for y = 1, map.height do
      map.tiles[cells.at(map, x, y)] = WALL
    end
    for _ = 1, GAPS do
      map.tiles[cells.at(map, x, dice:roll(1, map.height))] = FLOOR
    end
  end
end

---@param map Battlefield
---@param rows integer
local function clear_zone(map, rows)
  local middle = math.ceil(map.height / 2)
  for x = rules.deploy_columns, 1, -1 do
    for step = 1, math.min(rows, map.height) do
      local cell = cells.at(map, x, middle + (step % 2 == 0 and step / 2 or (1 - step) / 2)) --[[@as Cell]]
      if map.tiles[cell] == WALL then map.tiles[cell] = FLOOR end
      map.zone[#map.zone + 1] = cell
    end
  end
end

---@param map Battlefield
local function join_regions(map)
  local regions = maps.grid(map):regions()
  for index = 2, #regions do
    local goal, from = regions[1][math.ceil(#regions[1] / 2)], regions[index][1]
    for _, cell in ipairs(grid.line(map, from, goal)) do
      if map.tiles[cell] == WALL then map.tiles[cell] = FLOOR end
    end
  end
end

---@param dice Dice
---@param biome_id string
---@param is_narrow? boolean
---@return Battlefield
function maps.generate(dice, biome_id, is_narrow)
  local biome = rl.get("tinker:biome", biome_id)
  local map = { width = rules.width, height = rules.height, tiles = {}, zone = {} }
  scatter(map, dice, biome)
  raise_chokes(map, dice, biome.chokes + (is_narrow and 1 or 0))
  clear_zone(map, is_narrow and rules.narrow_rows or map.height - 2)
  join_regions(map)
  return map
end

return maps
