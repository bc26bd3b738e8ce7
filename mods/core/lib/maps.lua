-- Layered node maps. Links go one layer forward and never cross, and every node lies on a path from end to end.
local list = require("core.lib.list")

local maps = {}

---A node's type may keep more in it.
---@class MapNode
---@field id integer Its index in `nodes`.
---@field layer integer From 1.
---@field lane number Its place across the map, from 0 to 1.
---@field next integer[]
---@field type string The id of a node type, which the game assigns.
---@field params? Params
---@field prepared? boolean
---@field [string] Plain

---@class NodeMap
---@field nodes MapNode[]
---@field layers integer[][] The ids in each layer, in order of lane.

-- Lanes are fractions, so equal distances may differ in their last digits.
local SLACK = 0.001

---@param others MapNode[]
---@param node MapNode
---@return MapNode
local function nearest(others, node)
  return list.best(others, function(other)
    return -math.abs(other.lane - node.lane)
  end) --[[@as MapNode]]
end

---@param from MapNode
---@param to MapNode
function maps.link(from, to)
  if list.contains(from.next, to.id) then return end
  table.insert(from.next, to.id)
  table.sort(from.next)
end

---@param map NodeMap
---@param layer integer
---@return MapNode[]
function maps.layer(map, layer)
  return list.map(map.layers[layer] or {}, function(id)
    return map.nodes[id]
  end)
end

---Whether a link between these two would cross another.
---@param map NodeMap
---@param from MapNode
---@param to MapNode
---@return boolean
function maps.crosses(map, from, to)
  for _, other in ipairs(maps.layer(map, from.layer)) do
    for _, id in ipairs(other.next) do
      if (other.id - from.id) * (id - to.id) < 0 then return true end
    end
  end
  return false
end

---@param map NodeMap
---@param node MapNode
---@return MapNode[] parents The nodes that lead to it.
function maps.parents(map, node)
  return list.filter(maps.layer(map, node.layer - 1), function(other)
    return list.contains(other.next, node.id)
  end)
end

---@param map NodeMap
---@param from? integer
---@return table<integer, boolean> ahead The ids that can still be reached from that node, or from the start.
function maps.ahead(map, from)
  local ahead = list.to_set(from and map.nodes[from].next or map.layers[1])
  for _, node in ipairs(map.nodes) do
    for _, id in ipairs(ahead[node.id] and node.next or {}) do
      ahead[id] = true
    end
  end
  return ahead
end

---@param dice Dice
---@param lanes number[][] Of each layer, rising.
---@param reach number How far aside a second exit may go.
---@param branching integer The chance that a node with one exit tries for a second.
---@return NodeMap
local function build(dice, lanes, reach, branching)
  local map = { nodes = {}, layers = {} }
  for layer, places in ipairs(lanes) do
    map.layers[layer] = list.map(places, function(lane)
      table.insert(map.nodes, { id = #map.nodes + 1, layer = layer, lane = lane, next = {} })
      return #map.nodes
    end)
  end
  for layer = 1, #lanes - 1 do
    local here, there = maps.layer(map, layer), maps.layer(map, layer + 1)
    -- Links to a nearest neighbour cannot cross each other.
    for _, node in ipairs(here) do
      maps.link(node, nearest(there, node))
    end
    for _, node in ipairs(there) do
      if #maps.parents(map, node) == 0 then maps.link(nearest(here, node), node) end
    end
    for _, node in ipairs(here) do
      local second = #node.next == 1
        and dice:chance(branching)
        and dice:pick(list.filter(there, function(other)
          local is_near = math.abs(other.lane - node.lane) <= reach + SLACK
          return other.id ~= node.next[1] and is_near and not maps.crosses(map, node, other)
        end))
      if second then maps.link(node, second) end
    end
  end
  return map
end

---A map with these numbers of nodes in its layers, each spread evenly about the middle.
---@param dice Dice
---@param sizes integer[]
---@param branching? integer The chance that a node with one exit tries for a second; 50 by default.
---@return NodeMap
function maps.layered(dice, sizes, branching)
  local widest = math.max(2, table.unpack(sizes))
  local lanes = list.map(sizes, function(size)
    local places = {}
    for index = 1, size do
      places[index] = 0.5 + (index - (size + 1) / 2) / widest
    end
    return places
  end)
  return build(dice, lanes, 1, branching or 50)
end

---@param these number[]
---@param those number[]
---@param reach number
---@return boolean
local function all_near(these, those, reach)
  for _, lane in ipairs(these) do
    local near = list.find(those, function(other)
      return math.abs(other - lane) <= reach + SLACK
    end)
    if not near then return false end
  end
  return true
end

---@class LaneShape
---@field layers integer
---@field lanes integer At least 2.
---@field least integer Nodes in a middle layer.
---@field most integer
---@field branching? integer

---A map on fixed lanes, with one node at each end. Between other nodes, a link goes at most one lane aside.
---@param dice Dice
---@param shape LaneShape
---@return NodeMap
function maps.laned(dice, shape)
  local reach, all, lanes = 1 / (shape.lanes - 1), {}, {}
  for lane = 1, shape.lanes do
    all[lane] = (lane - 1) * reach
  end
  for layer = 1, shape.layers do
    local before, places = lanes[layer - 1], { 0.5 }
    -- This ends, since the lanes of the layer before always fit.
    while layer > 1 and layer < shape.layers do
      places = { table.unpack(dice:shuffled(all), 1, math.min(shape.lanes, dice:roll(shape.least, shape.most))) }
      table.sort(places)
      if #before == 1 or (all_near(places, before, reach) and all_near(before, places, reach)) then break end
    end
    lanes[layer] = places
  end
  return build(dice, lanes, reach, shape.branching or 50)
end

return maps
