--!optimize 2
-- A map while it is being drawn.
local cells = require("core.lib.cells")
local grid = require("riftloom.grid")
local list = require("core.lib.list")
local map_steps = require("emblem.lib.generation.map_steps")
local params = require("core.lib.params")
local rl = require("riftloom")
local terrain = require("emblem.lib.terrain")

---@class Draft: TileMap
---@field game Game
---@field dice Dice
---@field roles table<string, string> The palette's terrain.
---@field reserved table<Cell, boolean> Cells of units, starts, goals and arrivals. Steps leave them as they are.
---@field anchors Cell[] The same cells in a list, a start first. Firm ground joins them all.
---@field starts Cell[]
---@field units Unit[] All but the party. A `finish` step may add to them.
---@field stores table<string, table> What each mod's `battle:store` will start with.

---@class Zone
---@field x? integer[] From and to, in percentages of the width.
---@field y? integer[]

local CARVING_COST = 6
local WHOLE = { 0, 100 }

-- Firm terrain is what every move type can cross, now and later.
local FIRM, CARVING = {}, {}
for _, tile in ipairs(rl.list("emblem:terrain")) do
  local is_barred = list.contains(tile.tags, "unsafe")
    or list.find(rl.list("emblem:move_type"), function(move_type)
      return not terrain.cost(move_type.id, tile.id)
    end)
  FIRM[tile.id], CARVING[tile.id] = not is_barred and 1 or nil, is_barred and CARVING_COST or 1
end

local drafts = {}

---@param game Game
---@param template any
---@param size integer[]
---@return Draft
function drafts.new(game, template, size)
  local roles = rl.get("emblem:palette", template.palette).roles
  return {
    game = game,
    dice = game:dice("emblem:maps"),
    width = size[1],
    height = size[2],
    tiles = table.create(size[1] * size[2], roles.ground),
    roles = roles,
    reserved = table.create(size[1] * size[2]),
    anchors = {},
    starts = {},
    units = {},
    stores = {},
  }
end

---@param draft Draft
---@param uses {id: string, params: Params?}[]
function drafts.run(draft, uses)
  for _, use in ipairs(uses) do
    local step, values = params.resolve(map_steps, use)
    step.run(draft, values)
  end
end

---Changes a cell, unless it is reserved.
---@param draft Draft
---@param cell Cell
---@param tile string A role of the palette, or the id of a terrain.
function drafts.paint(draft, cell, tile)
  local id = draft.roles[tile] or tile
  if not CARVING[id] then
    error(
      string.format("`%s` is neither a role of the palette nor a terrain%s", tile, rl.suggest(tile, draft.roles)),
      2
    )
  end
  if not draft.reserved[cell] then draft.tiles[cell] = id end
end

---The columns or rows whose middles lie in a span of percentages; at least one.
---@param length integer
---@param span? integer[]
---@return integer first
---@return integer last
function drafts.lines(length, span)
  span = span or WHOLE
  local first = math.clamp(math.ceil(span[1] * length / 100 + 0.5), 1, length)
  return first, math.clamp(math.floor(span[2] * length / 100 + 0.5), first, length)
end

---@param draft Draft
---@param zone Zone
---@return Cell[] cells Those that are not reserved.
function drafts.zone(draft, zone)
  local left, right = drafts.lines(draft.width, zone.x)
  local top, bottom = drafts.lines(draft.height, zone.y)
  local found, reserved = table.create((right - left + 1) * (bottom - top + 1)), draft.reserved
  for y = top, bottom do
    for cell = (y - 1) * draft.width + left, (y - 1) * draft.width + right do
      if not reserved[cell] then table.insert(found, cell) end
    end
  end
  return found
end

---@param draft Draft
---@param zone Zone
---@return Cell[] cells Its unreserved open ground, in random order.
function drafts.open_ground(draft, zone)
  local candidates, tiles, ground = drafts.zone(draft, zone), draft.tiles, draft.roles.ground
  local open = table.create(#candidates)
  for index = 1, #candidates do
    if tiles[candidates[index]] == ground then table.insert(open, candidates[index]) end
  end
  return draft.dice:shuffled(open)
end

---@param tile string
---@return boolean
function drafts.is_firm(tile)
  return FIRM[tile] ~= nil
end

---@param draft Draft
---@param cell Cell
local function make_firm(draft, cell)
  local tile = draft.tiles[cell]
  if not FIRM[tile] then draft.tiles[cell] = tile == draft.roles.water and draft.roles.bridge or draft.roles.ground end
end

---Keeps a cell for a unit or a goal: it becomes firm, later steps spare it, and a route will lead to it.
---@param draft Draft
---@param cell Cell
function drafts.reserve(draft, cell)
  make_firm(draft, cell)
  draft.reserved[cell] = true
  table.insert(draft.anchors, cell)
end

---@param draft Draft
---@param costs table<string, integer>
---@return Grid
local function grid_of(draft, costs)
  return grid.new({ width = draft.width, height = draft.height, tiles = draft.tiles, costs = costs })
end

---@param draft Draft
---@return table<Cell, integer> steps From the first anchor, over firm ground.
function drafts.walks(draft)
  return grid_of(draft, FIRM):distances({ to = { draft.anchors[1] } })
end

---Carves firm routes from the first anchor to all the others, changing as little as it can.
---@param draft Draft
---@return table<Cell, integer> steps As `walks` now gives them.
function drafts.connect(draft)
  local walks = drafts.walks(draft)
  for _, anchor in ipairs(draft.anchors) do
    if not walks[anchor] then
      for _, cell in ipairs(assert(grid_of(draft, CARVING):path({ from = draft.anchors[1], to = anchor }))) do
        make_firm(draft, cell)
      end
      walks = drafts.walks(draft)
    end
  end
  return walks
end

---@param size GridSize
---@param candidates Cell[]
---@param centre Cell
---@return Cell[] sorted Nearest first.
function drafts.nearest(size, candidates, centre)
  local sorted, count = table.create(#candidates), size.width * size.height + 1
  for index, cell in ipairs(candidates) do
    sorted[index] = cells.distance(size, cell, centre) * count + cell
  end
  table.sort(sorted)
  for index, key in ipairs(sorted) do
    sorted[index] = key % count
  end
  return sorted
end

return drafts
