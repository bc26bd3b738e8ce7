-- What the Chronophage does to the floor of its arena.
local cells = require("core.lib.cells")
local list = require("core.lib.list")
local terrain = require("emblem.lib.terrain")

local FLOOR = "emblem_void:void_floor"
local NULL_ZONE = "emblem_void:null_zone"

local floor = {}

---@param battle EmblemBattle
---@return Cell[] cells The Void Floor that nobody stands on.
function floor.empty(battle)
  return list.map(battle.data.map.tiles, function(tile, cell)
    return tile == FLOOR and not battle:unit_at(cell) and cell or nil
  end)
end

---Spreads the Null Zones one step on to Void Floor.
---@param battle EmblemBattle
function floor.grow_null_zones(battle)
  local map = battle.data.map
  local edge = list.map(map.tiles, function(tile, cell)
    local touches = tile == FLOOR
      and list.find(cells.beside(map, cell), function(near)
        return map.tiles[near] == NULL_ZONE
      end)
    return touches and cell or nil
  end)
  terrain.change(battle, edge, NULL_ZONE)
end

return floor
