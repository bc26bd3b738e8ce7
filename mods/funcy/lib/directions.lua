-- The four ways to step. Every floor has a solid border, so a step from inside it never leaves the grid.
local list = require("core.lib.list")

---@alias funcy.Direction "north"|"west"|"south"|"east"

local DX = { north = 0, west = -1, south = 0, east = 1 }
local DY = { north = -1, west = 0, south = 1, east = 0 }

local directions = { ALL = { "north", "west", "south", "east" } }

---@param name any
---@return boolean
function directions.exists(name)
  return DX[name] ~= nil
end

---@param size GridSize
---@param direction funcy.Direction
---@return integer offset What a step that way adds to a cell.
function directions.offset(size, direction)
  return DY[direction] * size.width + DX[direction]
end

---@param size GridSize
---@return integer[] offsets In the order of `ALL`.
function directions.offsets(size)
  return { -size.width, -1, size.width, 1 }
end

---@param size GridSize
---@param from Cell
---@param to Cell In the same row or column.
---@return funcy.Direction
function directions.towards(size, from, to)
  if math.abs(to - from) >= size.width then return to < from and "north" or "south" end
  return to < from and "west" or "east"
end

---@param command table
---@return Command[] commands One for each direction.
function directions.each(command)
  return list.map(directions.ALL, function(direction)
    local aimed = table.clone(command)
    aimed.direction = direction
    return aimed
  end)
end

return directions
