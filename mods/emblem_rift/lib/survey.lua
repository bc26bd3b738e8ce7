-- Generates a region's maps and checks that they stay playable, for tests and for tools/sweep.lua.
local cells = require("core.lib.cells")
local generation = require("emblem.lib.generation")
local grid = require("riftloom.grid")
local list = require("core.lib.list")
local rl = require("riftloom")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")

local NODES = { "battle", "battle", "elite", "recruit" }
local ROWS = 7
local PARTY = { "lord_a", "lord_b", "lord_c", "lord_d" }
local DEPLOYED = 6
local GOALS = { "throne", "banner", "exit", "portal" }
local MOST_CRACKED_PERCENT = 20

local survey = {}

---A battle of a region. Successive numbers go through its types of node and its rows.
---@param game Game
---@param region string
---@param number integer
---@param node? string
---@return BattlePlan
function survey.plan(game, region, number, node)
  local party = {}
  for index = 1, DEPLOYED do
    local lord = PARTY[index] and "emblem:" .. PARTY[index]
    party[index] = units.create(game, { definition = lord, class = not lord and "emblem:hero" or nil, side = "player" })
  end
  node = node or NODES[number % #NODES + 1]
  return generation.plan(game, { region = region, node = node, row = number % ROWS, party = party })
end

---@param tile string
---@param tag string
---@return boolean
local function is(tile, tag)
  return list.contains(rl.get("emblem:terrain", tile).tags, tag)
end

---@param map TileMap
---@return number percent Of its walkable tiles that can fall away.
function survey.cracked_percent(map)
  local walkable = list.filter(map.tiles, function(tile)
    return terrain.cost("emblem:infantry", tile)
  end)
  return 100 * #list.filter(walkable, function(tile)
    return is(tile, "unsafe")
  end) / #walkable
end

---@param plan BattlePlan
---@param move_type string
---@return table<Cell, integer> walks From the party, once every cracked tile is a pit.
local function walks_after_collapse(plan, move_type)
  local map, costs = plan.map, {}
  for _, tile in ipairs(rl.list("emblem:terrain")) do
    costs[tile.id] = not is(tile.id, "unsafe") and terrain.cost(move_type, tile.id) or nil
  end
  local ground = grid.new({ width = map.width, height = map.height, tiles = map.tiles, costs = costs })
  return ground:distances({ to = { plan.units[1].cell } })
end

---@param plan BattlePlan
---@return string? problem
function survey.problem(plan)
  if survey.cracked_percent(plan.map) > MOST_CRACKED_PERCENT then return "too much of the floor is cracked" end
  for _, move_type in ipairs({ "emblem:infantry", "emblem:armored", "emblem:cavalry" }) do
    local walks = walks_after_collapse(plan, move_type)
    for _, unit in ipairs(plan.units) do
      if not walks[unit.cell] then return string.format("%s cannot reach the unit on cell %d", move_type, unit.cell) end
    end
    for cell, tile in ipairs(plan.map.tiles) do
      local is_goal = list.find(GOALS, function(tag)
        return is(tile, tag)
      end)
      if is_goal and not walks[cell] then
        return string.format("%s cannot reach %s on cell %d", move_type, tile, cell)
      end
      local is_stranded = is(tile, "unsafe")
        and not list.find(cells.beside(plan.map, cell), function(near)
          return walks[near]
        end)
      if is_stranded then return string.format("%s could be stranded on cell %d", move_type, cell) end
    end
  end
  return nil
end

return survey
