-- The rules that every generated floor must keep, checked afresh from the finished floor. Tests and tools use it.
local grid = require("riftloom.grid")
local key = require("funcy.lib.key")
local rl = require("riftloom")
local terrain = require("funcy.lib.terrain")

local audit = {}

---@param data funcy.FloorData
---@param cell Cell
---@return boolean
local function stops(data, cell)
  local tile = terrain.at(data.tiles, cell)
  return tile.solid and (tile.locked or not tile.opens_to)
end

---Where a step ends, unless it meets lava or a trap.
---@param data funcy.FloorData
---@param from Cell
---@param offset integer
---@return Cell?
local function step(data, from, offset)
  if stops(data, from + offset) then return nil end
  local cell = from
  repeat
    cell = cell + offset
    local tile = terrain.at(data.tiles, cell)
    if tile.damage > 0 or data.traps[key(cell)] then return nil end
  until not tile.slides or terrain.at(data.tiles, cell + offset).solid
  return cell
end

---@param data funcy.FloorData
---@param from Cell
---@param goal? Cell The search ends there.
---@return table<Cell, boolean> reached
---@return Cell[] cells
local function flood(data, from, goal)
  local reached, cells = { [from] = true }, { from }
  for _, cell in ipairs(cells) do
    if reached[goal] then break end
    for _, offset in ipairs({ -data.width, -1, 1, data.width }) do
      local to = step(data, cell, offset)
      if to and not reached[to] then
        reached[to], cells[#cells + 1] = true, to
      end
    end
  end
  return reached, cells
end

---@param data funcy.FloorData
---@return string?
local function check_rooms(data)
  for index, room in ipairs(data.rooms) do
    for other = 1, index - 1 do
      local b = data.rooms[other]
      local overlaps = room.left <= b.right and b.left <= room.right and room.top <= b.bottom and b.top <= room.bottom
      if overlaps then return "two rooms overlap" end
    end
  end
  local costs = {}
  for _, tile in ipairs(rl.list("funcy:tile")) do
    costs[tile.symbol] = (not tile.solid or tile.opens_to or tile.found_as) and 1 or nil
  end
  local spec = { width = data.width, height = data.height, tiles = string.split(data.tiles, ""), costs = costs }
  return #grid.new(spec):regions() > 1 and "some ground is walled off" or nil
end

---@param data funcy.FloorData
---@param reached table<Cell, boolean>
---@return string?
local function check_contents(data, reached)
  local exit, keys = key(data.exit), 0
  if data.items[exit] or data.fixtures[exit] or data.traps[exit] or data.occupants[exit] then
    return "something is on the exit"
  end
  for at, item in pairs(data.items) do
    if key(item.cell) ~= at or data.fixtures[at] or data.traps[at] then return "two things share a tile" end
    if terrain.at(data.tiles, item.cell).id ~= "funcy:floor" then return "an item is not on bare floor" end
    if item.lock and reached[item.cell] then keys = keys + 1 end
  end
  if select(2, data.tiles:gsub(terrain.symbol("funcy:locked_door"), "")) ~= keys then return "a key is out of reach" end
  for _, trap in pairs(data.traps) do
    if rl.get("funcy:trap", trap.id).drops and (data.bosses[1] or data.climbing) then return "a pit skips the floor" end
  end
  return nil
end

---@param data funcy.FloorData One that has just been entered.
---@return string? problem
function audit.check(data)
  local reached = flood(data, data.actors[1].cell)
  if not reached[data.exit] then return "the exit cannot be reached" end
  for cell = 1, #data.tiles do
    if terrain.at(data.tiles, cell).slides and not data.traps[key(cell)] then
      -- A monster can stop a slide anywhere. Ice that touches no reachable ground cannot be got onto at all.
      local onward, cells = flood(data, cell, data.exit)
      for _, other in ipairs(onward[data.exit] and {} or cells) do
        if reached[other] then return "a slide can end where the exit cannot be reached" end
      end
    end
  end
  return check_rooms(data) or check_contents(data, reached)
end

return audit
