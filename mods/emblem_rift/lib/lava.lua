-- Lava that burns and spreads. It never covers a throne, a portal, a goal or the last way between them.
local cells = require("core.lib.cells")
local grid = require("riftloom.grid")
local list = require("core.lib.list")
local movement = require("emblem.lib.movement")
local rl = require("riftloom")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")

local LAVA = "emblem_rift:lava"
local BURNS = "emblem_rift:burns"
local WALKER = "emblem:infantry"
local LANDMARKS = { "throne", "portal", "banner", "exit" }
-- A route crosses as few of the doomed cells as it can.
local ROUTE_COSTS = { open = 1, doomed = 100 }

local BURNING = list.filter(rl.list("emblem:terrain"), function(tile)
  return tile[BURNS]
end)

local lava = {}

---@param battle EmblemBattle
---@return boolean
function lava.is_present(battle)
  return #terrain.among(battle.data.map, BURNING) > 0
end

---The hottest terrain on or beside a cell.
---@param battle EmblemBattle
---@param cell Cell
---@return integer hp What ending a turn there costs.
---@return string name A locale key.
function lava.heat(battle, cell)
  local hottest, hp = list.best(list.extend({ cell }, cells.beside(battle:size(), cell)), function(near)
    return battle:terrain(near)[BURNS]
  end)
  return hp or 0, battle:terrain(hottest or cell).name
end

---@param battle EmblemBattle
---@param unit Unit
function lava.burn(battle, unit)
  if not units.is_boss(unit) then battle:hurt(unit, lava.heat(battle, unit.cell)) end
end

---@param battle EmblemBattle
---@param cell Cell
---@return boolean
local function is_landmark(battle, cell)
  return list.find(LANDMARKS, function(tag)
    return terrain.is(battle, cell, tag)
  end) ~= nil
end

---@param battle EmblemBattle
---@param cell Cell
---@return boolean
function lava.can_cover(battle, cell)
  return terrain.cost(WALKER, battle:terrain(cell).id) ~= nil and not is_landmark(battle, cell)
end

---Takes out of `doomed` the cells that a landmark or a unit needs, to stay joined to the rest of the floor.
---@param battle EmblemBattle
---@param doomed table<Cell, boolean>
local function spare_routes(battle, doomed)
  local map = battle.data.map
  ---@param costs table<string, integer>
  ---@return Grid
  local function floor(costs)
    local tiles = list.map(map.tiles, function(tile, cell)
      return doomed[cell] and "doomed" or terrain.cost(WALKER, tile) and "open" or "closed"
    end)
    return grid.new({ width = map.width, height = map.height, tiles = tiles, costs = costs })
  end
  local regions = floor({ open = 1 }):regions()
  if #regions == 0 then return table.clear(doomed) end
  for index = 2, #regions do
    local anchor = list.find(regions[index], function(cell)
      return is_landmark(battle, cell) or battle:unit_at(cell)
    end)
    for _, cell in ipairs(anchor and floor(ROUTE_COSTS):path({ from = anchor, to = regions[1][1] }) or {}) do
      doomed[cell] = nil
    end
  end
end

---@param battle EmblemBattle
---@param cell Cell
---@return number
local function distance_from_centre(battle, cell)
  local size = battle:size()
  local x, y = cells.position(size, cell)
  return math.abs(x - (size.width + 1) / 2) + math.abs(y - (size.height + 1) / 2)
end

---Moves a unit to the nearest free ground that is joined to the rest, inward first.
---@param battle EmblemBattle
---@param unit Unit
local function push_out(battle, unit)
  local map = battle.data.map
  local mainland = terrain.grid(map, WALKER):regions()[1] or {}
  local refuge = list.best(mainland, function(cell)
    if not battle:can_stand(unit, cell) then return nil end
    return -battle:distance(unit.cell, cell) * (map.width + map.height) - distance_from_centre(battle, cell)
  end)
  lava.burn(battle, unit)
  movement.place(battle, unit, { refuge })
end

---Covers what it may of some cells. Whoever stood there is burned and pushed out.
---@param battle EmblemBattle
---@param wanted Cell[]
---@param tile string
---@return Cell[] covered
function lava.flood(battle, wanted, tile)
  local doomed = list.to_set(list.filter(wanted, function(cell)
    return lava.can_cover(battle, cell)
  end))
  spare_routes(battle, doomed)
  local covered = list.filter(wanted, function(cell)
    return doomed[cell]
  end)
  terrain.change(battle, covered, tile)
  for _, unit in ipairs(table.clone(battle:fighters())) do
    if doomed[unit.cell] then
      push_out(battle, unit --[[@as Unit]])
    end
  end
  return covered
end

---Floods one ring of the map, the outermost that is not already closed to walkers.
---@param battle EmblemBattle
function lava.close_in(battle)
  local map, rings = battle.data.map, {}
  for cell = 1, #map.tiles do
    local x, y = cells.position(map, cell)
    local depth = math.min(x, y, map.width + 1 - x, map.height + 1 - y)
    rings[depth] = rings[depth] or {}
    if lava.can_cover(battle, cell) then table.insert(rings[depth], cell) end
  end
  local ring = list.find(rings, function(candidate)
    return #candidate > 0
  end)
  lava.flood(battle, ring or {}, LAVA)
end

return lava
