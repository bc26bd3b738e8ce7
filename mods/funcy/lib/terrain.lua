-- A floor's tiles are one string, with a tile's `symbol` for each cell. It is cheap to copy, hash and compare.
local grid = require("riftloom.grid")
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")

---@class funcy.Map: GridSize
---@field tiles string

local UNSEEN = { symbol = " ", solid = true, unseen = true }
local MOST_REMEMBERED_WALKS = 64

local terrain = { UNSEEN = UNSEEN }

---Tiles by the byte of their symbol.
---@type table<integer, any>
local TILES = { [string.byte(UNSEEN.symbol)] = UNSEEN }
---@type table<integer, integer>
local APPEARANCES = {}
local OPAQUE = {}
for _, tile in ipairs(rl.list("funcy:tile")) do
  TILES[tile.symbol:byte()] = tile
  APPEARANCES[tile.symbol:byte()] = rl.get("funcy:tile", tile.looks_like or tile.id).symbol:byte()
  OPAQUE[tile.symbol] = tile.opaque
end
terrain.BY_BYTE, terrain.APPEARANCES = TILES, APPEARANCES

rl.check("funcy:tile", function(tile)
  local owner = TILES[tile.symbol:byte()]
  if owner.id ~= tile.id then return string.format("`%s` has the same symbol", owner.id), "symbol" end
  return tile.damage > 0 and not tile.element and "damage needs an `element`" or nil, "damage"
end)

---@param monster any A `funcy:monster`.
---@param tile any
---@return integer? cost Nil if the monster keeps off it.
local function cost_for(monster, tile)
  if tile.solid then return tile.opens_to and not tile.locked and 2 or nil end
  if monster.flies then return 1 end
  return (tile.damage == 0 or monster.takes[tile.element] == 0) and 1 + tile.delay or nil
end

---How each monster gets about. Those with the same costs share a `name`, and so their grids and distances.
---@type table<string, {name: string, costs: table<string, integer>}>
local GAITS = {}
for _, monster in ipairs(rl.list("funcy:monster")) do
  local costs, name = {}, ""
  for _, tile in ipairs(rl.list("funcy:tile")) do
    costs[tile.symbol] = cost_for(monster, tile)
    name = name .. (costs[tile.symbol] or "-")
  end
  GAITS[monster.id] = { name = name, costs = costs }
end
local WALKER = "funcy:captive"

---What has been worked out from the latest tiles. It depends on nothing else, so losing it changes no result.
local latest = { tiles = "", width = 0, gaits = {} }

---@param map funcy.Map
---@param monster string
---@return {grid: Grid, walks: table<integer, table<Cell, integer>>, count: integer}
local function worked_out(map, monster)
  if latest.tiles ~= map.tiles or latest.width ~= map.width then
    latest = { tiles = map.tiles, width = map.width, gaits = {} }
  end
  local gait = GAITS[monster]
  if not latest.gaits[gait.name] then
    local tiles = string.split(map.tiles, "")
    local spec = { width = map.width, height = map.height, tiles = tiles, costs = gait.costs, opaque = OPAQUE }
    latest.gaits[gait.name] = { grid = grid.new(spec), walks = {}, count = 0 }
  end
  return latest.gaits[gait.name]
end

---@param map funcy.Map
---@param monster? string Whose costs it has; by default, those of anyone on foot.
---@return Grid
function terrain.grid(map, monster)
  return worked_out(map, monster or WALKER).grid
end

---Distances to a goal. A crowd after one goal shares one search.
---@param map funcy.Map
---@param monster string
---@param goal Cell
---@param budget integer
---@return table<Cell, integer> distances Do not change it.
function terrain.distances(map, monster, goal, budget)
  local known, query = worked_out(map, monster), budget * #map.tiles + goal
  if not known.walks[query] then
    if known.count >= MOST_REMEMBERED_WALKS then
      known.walks, known.count = {}, 0
    end
    known.walks[query], known.count = known.grid:distances({ to = { goal }, budget = budget }), known.count + 1
  end
  return known.walks[query]
end

---@param tiles string
---@param cell Cell
---@return any tile A `funcy:tile`, or `UNSEEN`.
function terrain.at(tiles, cell)
  return TILES[string.byte(tiles, cell)]
end

---@param tiles string
---@return string tiles As they look.
function terrain.apparent(tiles)
  return (tiles:gsub(".", function(symbol)
    return string.char(APPEARANCES[symbol:byte()])
  end))
end

---Whether a monster would go there, opening a door if need be.
---@param monster string
---@param tile any
---@return boolean
function terrain.admits(monster, tile)
  return GAITS[monster].costs[tile.symbol] ~= nil
end

---@param id string
---@return string
function terrain.symbol(id)
  return rl.get("funcy:tile", id).symbol
end

---@param tiles string
---@param cell Cell
---@param symbol string
---@return string tiles
function terrain.with(tiles, cell, symbol)
  return tiles:sub(1, cell - 1) .. symbol .. tiles:sub(cell + 1)
end

---@param plan {depth: integer, climbing: boolean?}
---@return string tile The way off that floor.
function terrain.stairs(plan)
  return (plan.climbing or plan.depth >= rules.floors.last_depth) and "funcy:stairs_up" or "funcy:stairs_down"
end

---@param depth integer
---@return any theme The `funcy:theme` that has that depth, or else the nearest.
function terrain.theme(depth)
  return (
    list.best(rl.list("funcy:theme"), function(theme)
      return -math.max(0, theme.depths[1] - depth, depth - theme.depths[2])
    end)
  )
end

return terrain
