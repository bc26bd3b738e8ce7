-- The rules that every generated battle must keep. Tests and tools/sweep_maps.lua ask; the game does not need to.
local effects = require("emblem.lib.effects")
local grid = require("riftloom.grid")
local list = require("core.lib.list")
local rl = require("riftloom")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")

local MOST_FORTS = 4

local audit = {}

---@param plan BattlePlan
---@param tag string
---@return Cell[]
local function tagged(plan, tag)
  return list.map(plan.map.tiles, function(tile, cell)
    return list.contains(rl.get("emblem:terrain", tile).tags, tag) and cell or nil
  end)
end

---@param plan BattlePlan
---@param move_type string
---@return table<Cell, integer> distances From the first start, keeping off unsafe terrain.
local function walks(plan, move_type)
  local costs = {}
  for _, tile in ipairs(rl.list("emblem:terrain")) do
    if not list.contains(tile.tags, "unsafe") then costs[tile.id] = terrain.cost(move_type, tile.id) end
  end
  local map = grid.new({ width = plan.map.width, height = plan.map.height, tiles = plan.map.tiles, costs = costs })
  return map:distances({ to = { plan.starts[1] } })
end

---@param plan BattlePlan
---@return string? fault
function audit.fault(plan)
  local wanted, taken = list.extend(table.clone(plan.starts or {}), plan.waves and plan.waves.cells or {}), {}
  for _, unit in ipairs(plan.units) do
    if taken[unit.cell] then return "two units share a cell" end
    taken[unit.cell] = true
    if not units.is_object(unit) then wanted[#wanted + 1] = unit.cell end
  end
  local goal = effects.objectives:get(plan.objective.id).goal
  if goal and #tagged(plan, goal) == 0 then return "there is no " .. goal end
  list.extend(wanted, goal and tagged(plan, goal) or {})
  for _, move_type in ipairs(rl.list("emblem:move_type")) do
    local distances = walks(plan, move_type.id)
    for _, cell in ipairs(wanted) do
      if not distances[cell] then return string.format("%s cannot reach cell %d", move_type.id, cell) end
    end
  end
  return #tagged(plan, "stronghold") - #tagged(plan, "throne") > MOST_FORTS and "there are too many forts" or nil
end

return audit
