-- What lies on the floor: items, traps, clouds and secrets, each indexed by its cell.
local effects = require("funcy.lib.effects")
local figures = require("funcy.lib.figures")
local grid = require("riftloom.grid")
local items = require("funcy.lib.items")
local key = require("funcy.lib.key")
local list = require("core.lib.list")
local pack = require("funcy.lib.pack")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")
local terrain = require("funcy.lib.terrain")

---@class funcy.Trap
---@field id string
---@field cell Cell
---@field known? boolean
---@field disarmed? boolean
---@field ends? integer The turn on which a cloud clears.

---@class funcy.Fixture
---@field id string
---@field cell Cell
---@field used? boolean

local ground = {}

---@param floor funcy.Floor
---@param cell Cell
---@return boolean
local function can_hold_an_item(floor, cell)
  local data, tile, at = floor.data, floor:tile(cell), key(cell)
  if tile.solid or tile.exit or tile.slides or tile.closes_to or tile.damage > 0 then return false end
  return not data.items[at] and not data.fixtures[at] and not (data.traps[at] and not data.traps[at].ends)
end

---Puts an item on the nearest tile that can hold one.
---@param floor funcy.Floor
---@param item funcy.Item
---@param near Cell
function ground.drop(floor, item, near)
  ---@param cell Cell
  local function is_free(cell)
    return can_hold_an_item(floor, cell)
  end
  local cell = is_free(near) and near or list.find(terrain.grid(floor.data):reach({ from = near }), is_free)
  -- In the middle of lava, there is no walk to a free tile.
  for radius = 1, cell and 0 or floor.data.width + floor.data.height do
    cell = cell or list.find(grid.area(floor.data, near, { type = "diamond", radius = radius }), is_free)
  end
  if not cell then return end
  item.cell, item.seen = cell, floor:sees(cell) or nil
  floor.data.items[key(cell)] = item
end

---Puts an item in the pack, or at the hero's feet if it is full.
---@param floor funcy.Floor
---@param item funcy.Item
function ground.give(floor, item)
  floor:say("funcy:log_received", { item = items.label(floor.journey, item) }, "accent")
  if pack.has_room(floor.hero, item) then return pack.add(floor.hero, item) end
  ground.drop(floor, item, floor.hero.cell)
end

---@param floor funcy.Floor
---@param cell Cell
---@return funcy.Trap? trap One that is armed.
function ground.trap(floor, cell)
  local trap = floor.data.traps[key(cell)]
  return trap and not trap.disarmed and trap or nil
end

---Fires any trap under the hero.
---@param floor funcy.Floor
function ground.spring(floor)
  local trap = ground.trap(floor, floor.hero.cell)
  if not trap then return end
  local record = rl.get("funcy:trap", trap.id)
  trap.known = true
  if not record.cloud then floor:say("funcy:log_trap", { trap = record.name }, "warning") end
  floor:disturb()
  effects.apply(floor, record.effects, { target = floor.hero, name = record.name })
end

---@param floor funcy.Floor
---@param id string A `funcy:trap` that is a cloud.
---@param cells Cell[]
---@param turns integer
function ground.release_cloud(floor, id, cells, turns)
  local data = floor.data
  for _, cell in ipairs(cells) do
    if not floor:tile(cell).solid and not data.traps[key(cell)] then
      data.traps[key(cell)] = { id = id, cell = cell, known = true, ends = floor:turn() + turns }
      table.insert(data.clouds, cell)
    end
  end
end

---@param floor funcy.Floor
function ground.clear_clouds(floor)
  local data = floor.data
  for index = #data.clouds, 1, -1 do
    local at = key(data.clouds[index])
    if data.traps[at].ends <= floor:turn() then
      data.traps[at] = nil
      table.remove(data.clouds, index)
    end
  end
end

---@param floor funcy.Floor
---@param cell Cell
---@param chance integer
---@param traps_only? boolean
---@return boolean found
local function examine(floor, cell, chance, traps_only)
  local trap, tile = floor.data.traps[key(cell)], floor:tile(cell)
  local is_trap, is_door = trap and not trap.known, not traps_only and tile.found_as
  if not (is_trap or is_door) or not floor.game:dice("funcy:notice"):chance(chance) then return false end
  if is_door then
    floor:set_tile(cell, tile.found_as)
    floor:remember(cell)
  else
    trap.known = true
  end
  local name = is_door and "funcy:secret_door" or rl.get("funcy:trap", trap.id).name
  floor:emit({ type = "funcy:discovered", cell = cell, name = name })
  floor:disturb()
  return true
end

---@param floor funcy.Floor
---@param chance integer
---@return boolean found
local function examine_neighbours(floor, chance)
  local width, found = floor.data.width, false
  for row = floor.hero.cell - width, floor.hero.cell + width, width do
    for cell = row - 1, row + 1 do
      found = examine(floor, cell, chance) or found
    end
  end
  return found
end

---The chance that each step has of finding what is hidden beside it.
---@param floor funcy.Floor
function ground.glance(floor)
  examine_neighbours(floor, figures.notice_chance(floor.hero))
end

---@param floor funcy.Floor
---@return boolean found
function ground.search(floor)
  local found = examine_neighbours(floor, 100)
  local near = { type = "diamond", radius = rules.search.trap_radius }
  for _, cell in ipairs(grid.area(floor.data, floor.hero.cell, near)) do
    found = examine(floor, cell, 100, true) or found
  end
  return found
end

---Wears down a wall.
---@param floor funcy.Floor
---@param cell Cell
---@param amount integer
---@return integer? left Its HP, or nil if it cannot be broken.
function ground.batter(floor, cell, amount)
  if not floor:tile(cell).breakable then return nil end
  local worn = floor.data.worn_walls
  local left = math.max(0, (worn[key(cell)] or floor:theme().wall_hp) - amount)
  worn[key(cell)] = left > 0 and left or nil
  if left == 0 then floor:set_tile(cell, "funcy:floor") end
  return left
end

return ground
