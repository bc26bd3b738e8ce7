-- A map while it is being built.
local grid = require("riftloom.grid")
local list = require("core.lib.list")
local terrain = require("funcy.lib.terrain")

---@class funcy.Room
---@field left integer
---@field top integer
---@field right integer
---@field bottom integer

---@class funcy.Draft: GridSize
---@field tiles string[] Symbols.
---@field rooms funcy.Room[]
---@field dice Dice
local Draft = {}

local FLOOR, WALL, BEDROCK =
  terrain.symbol("funcy:floor"), terrain.symbol("funcy:wall"), terrain.symbol("funcy:bedrock")
local CORRIDOR, DOOR = terrain.symbol("funcy:corridor"), terrain.symbol("funcy:door")
local PLACING_TRIES = 120

local drafts = { FLOOR = FLOOR, WALL = WALL, CORRIDOR = CORRIDOR, DOOR = DOOR }

---@param x integer
---@param y integer
---@return Cell
function Draft:cell(x, y)
  return (y - 1) * self.width + x
end

---@param room funcy.Room
---@return integer x
---@return integer y
local function middle(room)
  return math.floor((room.left + room.right) / 2), math.floor((room.top + room.bottom) / 2)
end

---@param room funcy.Room
---@param margin? integer
---@return Cell[] cells Those of it that are on the map.
function Draft:cells_of(room, margin)
  local cells, extra = {}, margin or 0
  for y = math.max(1, room.top - extra), math.min(self.height, room.bottom + extra) do
    for x = math.max(1, room.left - extra), math.min(self.width, room.right + extra) do
      cells[#cells + 1] = self:cell(x, y)
    end
  end
  return cells
end

---@param symbol string
---@return Cell[]
function Draft:find_all(symbol)
  local cells, tiles = {}, self.tiles
  for cell = 1, #tiles do
    if tiles[cell] == symbol then cells[#cells + 1] = cell end
  end
  return cells
end

---Changes those of the cells that hold one symbol to another, such as `drafts.WALL` to `drafts.FLOOR`.
---@param cells Cell[]
---@param from string
---@param to string
function Draft:paint(cells, from, to)
  for _, cell in ipairs(cells) do
    if self.tiles[cell] == from then self.tiles[cell] = to end
  end
end

---Whether a room would lie inside the border, with nothing but rock in and around it.
---@param room funcy.Room
---@param margin integer
---@return boolean
function Draft:fits(room, margin)
  if room.left < 2 or room.top < 2 or room.right >= self.width or room.bottom >= self.height then return false end
  for y = math.max(2, room.top - margin), math.min(self.height - 1, room.bottom + margin) do
    for x = math.max(2, room.left - margin), math.min(self.width - 1, room.right + margin) do
      if self.tiles[(y - 1) * self.width + x] ~= WALL then return false end
    end
  end
  return true
end

---@param room funcy.Room
function Draft:add_room(room)
  self:paint(self:cells_of(room), WALL, FLOOR)
  table.insert(self.rooms, room)
end

---Adds rooms wherever they fit, and orders them from left to right.
---@param count integer
---@param size fun(): integer, integer
function Draft:scatter_rooms(count, size)
  for _ = 1, PLACING_TRIES do
    if #self.rooms >= count then break end
    local width, height = size()
    local left, top = self.dice:roll(2, self.width - width), self.dice:roll(2, self.height - height)
    local room = { left = left, top = top, right = left + width - 1, bottom = top + height - 1 }
    if self:fits(room, 3) then self:add_room(room) end
  end
  table.sort(self.rooms, function(a, b)
    return a.left * self.height + a.top < b.left * self.height + b.top
  end)
end

---Joins two rooms. The corridor keeps off other rooms' walls, and shares other corridors where it can.
---@param from funcy.Room
---@param to funcy.Room
function Draft:join(from, to)
  local ground = table.clone(self.tiles)
  for _, room in ipairs(self.rooms) do
    for _, cell in ipairs(self:cells_of(room, 1)) do
      if ground[cell] == WALL then ground[cell] = "beside" end
    end
  end
  local costs = { [FLOOR] = 2, [CORRIDOR] = 2, [WALL] = 3, beside = 14 }
  local ways = grid.new({ width = self.width, height = self.height, tiles = ground, costs = costs })
  self:paint(ways:path({ from = self:cell(middle(from)), to = self:cell(middle(to)) }) or {}, WALL, CORRIDOR)
end

---Joins each room to the next, and some further on, to make loops.
---@param loops integer
function Draft:join_all(loops)
  local rooms = self.rooms
  for index = 2, #rooms do
    self:join(rooms[index - 1], rooms[index])
  end
  for _ = 1, #rooms > 3 and loops or 0 do
    local index = self.dice:roll(1, #rooms - 3)
    self:join(rooms[index], rooms[index + self.dice:roll(2, 3)])
  end
end

---Whether a cell has wall on two opposite sides, and open ground on the others.
---@param cell Cell
---@return boolean
function Draft:is_doorway(cell)
  local tiles, width = self.tiles, self.width
  for _, across in ipairs({ 1, width }) do
    local along = width + 1 - across
    local before, after = tiles[cell - along], tiles[cell + along]
    local is_through = (before == FLOOR or before == CORRIDOR) and (after == FLOOR or after == CORRIDOR)
    if is_through and tiles[cell - across] == WALL and tiles[cell + across] == WALL then return true end
  end
  return false
end

---@param chance integer For each way into a room.
function Draft:hang_doors(chance)
  for _, room in ipairs(self.rooms) do
    for _, cell in ipairs(self:cells_of(room, 1)) do
      if self.tiles[cell] == CORRIDOR and self:is_doorway(cell) and self.dice:chance(chance) then
        self.tiles[cell] = DOOR
      end
    end
  end
end

---Spreads a ragged patch of a tile over the floor.
---@param symbol string
---@param size integer
function Draft:spill(symbol, size)
  local edge = { self.dice:pick(self:find_all(FLOOR)) }
  while size > 0 and edge[1] do
    local cell = table.remove(edge, self.dice:roll(1, #edge))
    if self.tiles[cell] == FLOOR then
      self.tiles[cell], size = symbol, size - 1
      list.extend(edge, { cell - self.width, cell - 1, cell + 1, cell + self.width })
    end
  end
end

---Fills in all the floor but its largest connected part.
function Draft:keep_largest()
  local spec = { width = self.width, height = self.height, tiles = self.tiles, costs = { [FLOOR] = 1 } }
  for index, region in ipairs(grid.new(spec):regions()) do
    if index > 1 then self:paint(region, FLOOR, WALL) end
  end
end

local METATABLE = { __index = Draft }

---@param size GridSize
---@param dice Dice
---@return funcy.Draft draft Solid wall, in a border that never breaks.
function drafts.new(size, dice)
  local width, height = size.width, size.height
  local tiles = table.create(width * height, BEDROCK)
  for y = 2, height - 1 do
    for x = 2, width - 1 do
      tiles[(y - 1) * width + x] = WALL
    end
  end
  return setmetatable({ width = width, height = height, tiles = tiles, rooms = {}, dice = dice }, METATABLE)
end

return drafts
