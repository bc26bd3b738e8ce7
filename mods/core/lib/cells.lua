-- Between cells and coordinates. (1, 1) is the top left.

-- Only a cache, by the grid's size.
local SIZES = 65536
local positions, last_width, last_height, last_columns, last_rows = {}, 0, 0, {}, {}

local cells = {}

---@param size GridSize
---@param x integer
---@param y integer
---@return Cell? cell Nil off the grid.
function cells.at(size, x, y)
  if x < 1 or y < 1 or x > size.width or y > size.height then return nil end
  return (y - 1) * size.width + x
end

---@param size GridSize
---@param cell Cell
---@return integer x
---@return integer y
function cells.position(size, cell)
  return (cell - 1) % size.width + 1, math.floor((cell - 1) / size.width) + 1
end

---The number of orthogonal steps between two cells.
---@param size GridSize
---@param a Cell
---@param b Cell
---@return integer
function cells.distance(size, a, b)
  local width = size.width
  local down = math.floor((a - 1) / width) - math.floor((b - 1) / width)
  return math.abs(a - b - down * width) + math.abs(down)
end

---Every cell's x and y, for loops in which `position` or `distance` would cost too much.
---@param size GridSize
---@return integer[] columns
---@return integer[] rows
function cells.coordinates(size)
  if size.width == last_width and size.height == last_height then return last_columns, last_rows end
  local key = size.width * SIZES + size.height
  local known = positions[key]
  if not known then
    known = { {}, {} }
    for cell = 1, size.width * size.height do
      known[1][cell], known[2][cell] = cells.position(size, cell)
    end
    positions[key] = { table.freeze(known[1]), table.freeze(known[2]) }
  end
  last_width, last_height, last_columns, last_rows = size.width, size.height, known[1], known[2]
  return last_columns, last_rows
end

---The cells above, left of, right of and below one.
---@param size GridSize
---@param cell Cell
---@return Cell[]
function cells.beside(size, cell)
  local width, found = size.width, {}
  local column = (cell - 1) % width
  if cell > width then found[#found + 1] = cell - width end
  if column > 0 then found[#found + 1] = cell - 1 end
  if column < width - 1 then found[#found + 1] = cell + 1 end
  if cell + width <= width * size.height then found[#found + 1] = cell + width end
  return found
end

---The cell as far past `through` as that is from `from`, in the same direction.
---@param size GridSize
---@param from Cell
---@param through Cell
---@return Cell? cell Nil off the grid.
function cells.beyond(size, from, through)
  local from_x, from_y = cells.position(size, from)
  local x, y = cells.position(size, through)
  return cells.at(size, 2 * x - from_x, 2 * y - from_y)
end

---@class TileMap: GridSize
---@field tiles string[]

---Reads a map drawn as rows of characters.
---@param rows string[]
---@param legend table<string, string> The tile that each character stands for.
---@return TileMap? map
---@return string? problem
function cells.parse(rows, legend)
  local map = { width = utf8.len(rows[1] or "") or 0, height = #rows, tiles = {} }
  for y, row in ipairs(rows) do
    if utf8.len(row) ~= map.width then
      return nil, string.format("row %d is %d wide, but row 1 is %d wide", y, utf8.len(row), map.width)
    end
    for _, code in utf8.codes(row) do
      local character = utf8.char(code)
      if not legend[character] then return nil, string.format("`%s` in row %d is not in the legend", character, y) end
      map.tiles[#map.tiles + 1] = legend[character]
    end
  end
  return map, nil
end

return cells
