--!optimize 2
-- The map: what it costs to cross, and the scripts of its terrain.
-- `map.tiles` is replaced, never changed in place, so that the grids built from it can be reused.
local effects = require("emblem.lib.effects")
local grid = require("riftloom.grid")
local hooks = require("emblem.lib.hooks")
local list = require("core.lib.list")
local resolve = require("core.lib.params").resolve
local rl = require("riftloom")

local NOWHERE = table.freeze({})
local MOST_REMEMBERED, USUAL_PATCH = 64, 16

local terrain = {}

---@type table<string, table<string, integer>>
local COSTS = {}
---@type table<string, table|false>
local EFFECTS = {}
for _, tile in ipairs(rl.list("emblem:terrain")) do
  EFFECTS[tile.id] = tile.effect or false
end
for _, move_type in ipairs(rl.list("emblem:move_type")) do
  COSTS[move_type.id] = {}
  for _, tile in ipairs(rl.list("emblem:terrain")) do
    COSTS[move_type.id][tile.id] = tile.costs[move_type.id] or tile.costs[move_type.walks_like or move_type.id]
  end
end

---@param move_type string
---@param tile string
---@return integer? cost Nil if it cannot enter.
function terrain.cost(move_type, tile)
  return COSTS[move_type][tile]
end

---@param tile string
---@return boolean is_open Whether any move type can enter it.
function terrain.is_open(tile)
  return next(rl.get("emblem:terrain", tile).costs) ~= nil
end

---@class MapIndex
---@field tiles string[]
---@field grids table<string, Grid> By move type.
---@field cells table<string, Cell[]> By terrain.
---@field tagged table<string, Cell[]> By tag, once it has been asked for.
---@field among table<any[], any[]> The same, by a list of terrains.
---@field present any[] The terrains on the map, in order of id,
---@field scripted any[] and those of them that have an effect.

-- Only a cache: nothing depends on what it holds.
---@type MapIndex
local indexed = { tiles = {}, grids = {}, cells = {}, tagged = {}, among = {}, present = {}, scripted = {} }
-- The same for other maps, by their `tiles`: a simulation begins several battles before it plays the first.
local recent, remembered = {}, 0

---@param map TileMap
---@return MapIndex
local function make_index(map)
  local tiles, cells, last, found = map.tiles, {}, nil, {}
  for cell = 1, #tiles do
    local tile = tiles[cell]
    if tile ~= last then
      last, found = tile, cells[tile]
      if not found then
        found = table.create(USUAL_PATCH)
        cells[tile] = found
      end
    end
    table.insert(found, cell)
  end
  local present, scripted = {}, {}
  for _, tile in ipairs(rl.list("emblem:terrain")) do
    if cells[tile.id] then
      table.insert(present, tile)
      if tile.effect then table.insert(scripted, tile) end
    end
  end
  return { tiles = tiles, grids = {}, cells = cells, tagged = {}, among = {}, present = present, scripted = scripted }
end

---@param map TileMap
local function turn_to(map)
  if not recent[map.tiles] then
    if remembered >= MOST_REMEMBERED then
      recent, remembered = {}, 0
    end
    recent[map.tiles], remembered = make_index(map), remembered + 1
  end
  indexed = recent[map.tiles]
end

---@param map TileMap
---@return MapIndex
local function index_of(map)
  if indexed.tiles ~= map.tiles then turn_to(map) end
  return indexed
end

---@param map TileMap
---@param move_type string
---@return Grid
function terrain.grid(map, move_type)
  local grids = index_of(map).grids
  local known = grids[move_type]
  if known then return known end
  grids[move_type] = grid.new({ width = map.width, height = map.height, tiles = map.tiles, costs = COSTS[move_type] })
  return grids[move_type]
end

---@param map TileMap
---@return any[] terrains Those on the map, in order of id. Do not change the list.
function terrain.present(map)
  return index_of(map).present
end

---@param map TileMap
---@param wanted any[] Terrains, in a list that is made once and never changed.
---@return any[] terrains Those of them that are on the map. Do not change the list.
function terrain.among(map, wanted)
  local index = index_of(map)
  local found = index.among[wanted]
  if found then return found end
  index.among[wanted] = list.filter(wanted, function(tile)
    return index.cells[tile.id]
  end)
  return index.among[wanted]
end

---@param map TileMap
---@return boolean
function terrain.has_scripts(map)
  return #index_of(map).scripted > 0
end

---@param map TileMap
---@param tile string
---@return Cell[] cells Those of that terrain, in order. Do not change the list.
function terrain.cells(map, tile)
  return index_of(map).cells[tile] or NOWHERE
end

---@param battle EmblemBattle
---@param cell Cell
---@param tag string
---@return boolean
function terrain.is(battle, cell, tag)
  return list.contains(battle:terrain(cell).tags, tag)
end

---@param battle EmblemBattle
---@param tag string
---@return Cell[] cells In order. Do not change the list.
function terrain.tagged(battle, tag)
  local index = index_of(battle.data.map)
  if index.tagged[tag] then return index.tagged[tag] end
  local found = {}
  for _, tile in ipairs(index.present) do
    if list.contains(tile.tags, tag) then list.extend(found, index.cells[tile.id]) end
  end
  table.sort(found)
  index.tagged[tag] = table.freeze(found)
  return found
end

---@param battle EmblemBattle
---@param cells Cell[]
---@param tile string
function terrain.change(battle, cells, tile)
  if #cells == 0 then return end
  local map = battle.data.map
  map.tiles = table.clone(map.tiles)
  for _, cell in ipairs(cells) do
    map.tiles[cell] = tile
  end
  battle.game:emit({ type = "emblem:terrain_changed", cells = cells, tile = tile })
  hooks.terrain_changed:fire(battle, cells)
end

---Tells one cell's script what a unit has done there.
---@param battle EmblemBattle
---@param cell Cell
---@param reaction "on_cross"|"on_stop"|"on_wait"
---@param unit Unit
---@return boolean reacted
function terrain.react(battle, cell, reaction, unit)
  local use = EFFECTS[battle.data.map.tiles[cell]]
  if not use then return false end
  local script, params = resolve(effects.terrain, use)
  if script[reaction] then script[reaction](battle, cell, params, unit) end
  return script[reaction] ~= nil
end

---Calls each scripted terrain on the map once, in order of id.
---@param battle EmblemBattle
---@param reaction "on_phase_start"|"on_phase_end"
---@param side string
function terrain.react_all(battle, reaction, side)
  for _, tile in ipairs(index_of(battle.data.map).scripted) do
    local cells = effects.terrain:get(tile.effect.id)[reaction] and index_of(battle.data.map).cells[tile.id]
    if cells then
      local script, params = resolve(effects.terrain, tile.effect)
      script[reaction](battle, table.clone(cells), params, side)
    end
  end
end

return terrain
