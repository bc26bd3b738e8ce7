-- The map: what it costs to cross, and the scripts of its terrain.
-- `map.tiles` is replaced, never changed in place, so that the grids built from it can be reused.
local effects = require("emblem.lib.effects")
local grid = require("riftloom.grid")
local hooks = require("emblem.lib.hooks")
local rl = require("riftloom")

local terrain = {}

---@type table<string, table<string, integer>>
local COSTS = {}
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

-- Only a cache: nothing depends on what it holds.
local built_from, built = nil, {}

---@param map TileMap
---@param move_type string
---@return Grid
function terrain.grid(map, move_type)
  if built_from ~= map.tiles then
    built_from, built = map.tiles, {}
  end
  built[move_type] = built[move_type]
    or grid.new({ width = map.width, height = map.height, tiles = map.tiles, costs = COSTS[move_type] })
  return built[move_type]
end

---@param battle EmblemBattle
---@param cell Cell
---@param tag string
---@return boolean
function terrain.is(battle, cell, tag)
  return table.find(battle:terrain(cell).tags, tag) ~= nil
end

---@param battle EmblemBattle
---@param tag string
---@return Cell[]
function terrain.tagged(battle, tag)
  local found, matches = {}, {}
  for cell, tile in ipairs(battle.data.map.tiles) do
    if matches[tile] == nil then matches[tile] = terrain.is(battle, cell, tag) end
    if matches[tile] then found[#found + 1] = cell end
  end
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
  local use = battle:terrain(cell).effect
  if not use then return false end
  local script, params = effects.resolve(effects.terrain, use)
  if script[reaction] then script[reaction](battle, cell, params, unit) end
  return script[reaction] ~= nil
end

---Calls each scripted terrain on the map once, in order of id.
---@param battle EmblemBattle
---@param reaction "on_phase_start"|"on_phase_end"
---@param side string
function terrain.react_all(battle, reaction, side)
  for _, tile in ipairs(rl.list("emblem:terrain")) do
    local tiles = battle.data.map.tiles
    local cell = tile.effect and effects.terrain:get(tile.effect.id)[reaction] and table.find(tiles, tile.id)
    if cell then
      local cells = {}
      while cell do
        cells[#cells + 1] = cell
        cell = table.find(tiles, tile.id, cell + 1)
      end
      local script, params = effects.resolve(effects.terrain, tile.effect)
      script[reaction](battle, cells, params, side)
    end
  end
end

return terrain
