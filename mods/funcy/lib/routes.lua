-- The hero's ways about a floor. A step on ice is a whole slide, so the engine's paths do not serve.
local key = require("funcy.lib.key")
local rl = require("riftloom")
local terrain = require("funcy.lib.terrain")

local FIRM, SLICK, HARMFUL, LOCKED, DOOR = 1, 2, 3, 4, 5
local UNSEEN = terrain.UNSEEN.symbol:byte()

---How the hero may enter each tile, by the byte of its symbol. Walls are absent.
---@type table<integer, integer>
local FOOTING = {}
for _, tile in ipairs(rl.list("funcy:tile")) do
  local footing = tile.slides and SLICK or tile.damage > 0 and HARMFUL or FIRM
  local entry = tile.locked and LOCKED or tile.opens_to and DOOR or nil
  FOOTING[tile.symbol:byte()] = entry or (not tile.solid and footing) or nil
end

---@class funcy.Walker
---@field tiles string The true map, or the remembered one.
---@field width integer
---@field avoid table<Cell, boolean>
---@field has_key? boolean

local routes = {}

---Where a step ends, if it is a safe one.
---@param walker funcy.Walker
---@param from Cell
---@param offset integer
---@return Cell?
function routes.landing(walker, from, offset)
  local tiles, cell = walker.tiles, from + offset
  local footing = FOOTING[string.byte(tiles, cell)]
  while footing == SLICK and not walker.avoid[cell] do
    local ahead = FOOTING[string.byte(tiles, cell + offset)]
    if not ahead or ahead >= LOCKED then return cell end
    cell, footing = cell + offset, ahead
  end
  local is_open = footing == FIRM or footing == DOOR or (footing == LOCKED and walker.has_key)
  return is_open and not walker.avoid[cell] and cell or nil
end

---Searches outward until it finds a goal.
---@param walker funcy.Walker
---@param from Cell
---@param is_goal? fun(cell: Cell): any
---@return Cell[]? path Where each step ends, the last step first.
---@return Cell[] reached All that was searched.
function routes.search(walker, from, is_goal)
  local offsets, landing = { -walker.width, -1, 1, walker.width }, routes.landing
  local queue, came_from, next_index, tiles, avoid = { from }, { [from] = from }, 1, walker.tiles, walker.avoid
  while queue[next_index] do
    local cell = queue[next_index]
    next_index = next_index + 1
    if is_goal and is_goal(cell) then
      local path = {}
      while cell ~= from do
        path[#path + 1], cell = cell, came_from[cell]
      end
      return path, queue
    end
    for index = 1, 4 do
      -- Most steps are on to plain ground or into a wall, and a search takes thousands.
      local footing = FOOTING[string.byte(tiles, cell + offsets[index])]
      local to = footing == FIRM and cell + offsets[index] or footing and landing(walker, cell, offsets[index])
      if to and not (came_from[to] or footing == FIRM and avoid[to]) then
        came_from[to], queue[#queue + 1] = cell, to
      end
    end
  end
  return nil, queue
end

---Whether there is something still unseen beside a cell.
---@param data funcy.FloorData
---@param cell Cell
---@return boolean
function routes.is_frontier(data, cell)
  local seen, width = data.seen, data.width
  local left, _, right = string.byte(seen, cell - 1, cell + 1)
  return left == UNSEEN
    or right == UNSEEN
    or string.byte(seen, cell - width) == UNSEEN
    or string.byte(seen, cell + width) == UNSEEN
end

---The hero on the remembered map, keeping off known traps and clear of those who stand about.
---@param floor funcy.Floor
---@param is_bold? boolean Crosses any trap but a pit.
---@return funcy.Walker
function routes.walker(floor, is_bold)
  local data, avoid, has_key = floor.data, {}, false
  for _, trap in pairs(data.traps) do
    if trap.known and not trap.disarmed then avoid[trap.cell] = not is_bold or rl.get("funcy:trap", trap.id).drops end
  end
  for _, who in ipairs(data.actors) do
    if who.side == "bystander" and data.seen:byte(who.cell) ~= UNSEEN then avoid[who.cell] = true end
  end
  for _, item in ipairs(floor.hero.pack) do
    has_key = has_key or item.lock == data.number
  end
  return { tiles = data.seen, width = data.width, avoid = avoid, has_key = has_key }
end

---The hero's way to the nearest goal, by what the player knows. It crosses a trap only if it must.
---@param floor funcy.Floor
---@param is_goal fun(cell: Cell): any
---@param allowed? Cell It may be entered whatever is known to be there.
---@return Cell[]? path The last step first.
function routes.find(floor, is_goal, allowed)
  for _, is_bold in ipairs({ false, true }) do
    local walker = routes.walker(floor, is_bold)
    if allowed and not floor.data.traps[key(allowed)] then walker.avoid[allowed] = nil end
    local path = routes.search(walker, floor.hero.cell, is_goal)
    if path then return path end
  end
  return nil
end

---@param floor funcy.Floor
---@param to Cell
---@return Cell[]? path The last step first.
function routes.to(floor, to)
  return routes.find(floor, function(cell)
    return cell == to
  end, to)
end

return routes
