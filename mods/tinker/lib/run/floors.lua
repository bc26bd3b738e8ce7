-- Makes the node map of a floor.
local armies = require("tinker.lib.run.armies")
local fights = require("tinker.lib.run.fights")
local hooks = require("tinker.lib.hooks")
local list = require("core.lib.list")
local maps = require("core.lib.maps")

local BATTLE, ELITE, EVENT = "tinker:battle", "tinker:elite", "tinker:event"
local MOST_MIDDLE_NODES = 6

local floors = {}

---@param dice Dice
---@return integer[] sizes 5 to 8 nodes in 4 or 5 layers, with one at each end and a choice between.
local function roll_sizes(dice)
  while true do
    local sizes, total = { 1 }, 0
    for layer = 2, dice:roll(3, 4) do
      sizes[layer] = dice:roll(1, 3)
      total = total + sizes[layer]
    end
    if total >= #sizes and total <= MOST_MIDDLE_NODES then return list.extend(sizes, { 1 }) end
  end
end

---Whether every road to a node also leads to something that is not an elite.
---@param map NodeMap
---@param node MapNode
---@return boolean
local function can_be_avoided(map, node)
  for _, parent in ipairs(maps.parents(map, node)) do
    local way_round = list.find(parent.next, function(id)
      return id ~= node.id and map.nodes[id].type ~= ELITE
    end)
    if not way_round then return false end
  end
  return true
end

---@param game Game
---@param floor integer
---@return NodeMap map
---@return string[] rolls What the weights gave each free node, before the rules of the path had their say.
function floors.generate(game, floor)
  local dice, act, _, place = game:dice("tinker:floors"), armies.act_of(floor)
  local map, rolls = maps.layered(dice, roll_sizes(dice), 100), {}
  local middle = dice:shuffled({ table.unpack(map.nodes, 2, #map.nodes - 1) })
  local openings = list.filter(act.nodes, function(option)
    return option.id == BATTLE or option.id == EVENT
  end)
  map.nodes[1].type = (dice:weighted(openings, fights.weight) or { id = BATTLE }).id
  map.nodes[#map.nodes].type = place == #act.levels and "tinker:boss" or BATTLE

  if list.contains(armies.of(game).recruit_floors, floor) then
    local _, index = list.find(middle, function(node)
      return #map.layers[node.layer] > 1
    end)
    table.remove(middle, index).type = "tinker:recruitment"
  end
  table.remove(middle).type = "tinker:shop"
  for index, node in ipairs(middle) do
    rolls[index] = (dice:weighted(act.nodes, fights.weight) or { id = BATTLE }).id
    node.type = rolls[index] == ELITE and not can_be_avoided(map, node) and BATTLE or rolls[index]
  end
  for _, node in ipairs(map.nodes) do
    node.floor, node.type = floor, hooks.node_chosen:fold(node.type, game)
  end
  return map, rolls
end

return floors
