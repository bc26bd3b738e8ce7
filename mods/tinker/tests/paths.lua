-- The rules of a floor's map, for the tests and for `tools/floors.lua`.
local floors = require("tinker.lib.run.floors")
local list = require("core.lib.list")
local maps = require("core.lib.maps")
local s = require("tinker.tests.support")

local BOSS_FLOORS, ACTS = { [3] = true, [7] = true, [10] = true }, { 1, 1, 1, 2, 2, 2, 2, 3, 3, 3 }

local function check_floor(map, floor)
  local first, last, counts = map.nodes[1], map.nodes[#map.nodes], {}
  s.within(#map.nodes, math.max(5, #map.layers + 1), 8, "the number of nodes")
  for _, layer in ipairs(map.layers) do
    s.within(#layer, 1, 3, "a layer's size")
  end
  assert(#map.layers[1] == 1 and (first.type == "tinker:battle" or first.type == "tinker:event"), "a bad start")
  assert(
    #map.layers[#map.layers] == 1 and last.type == (BOSS_FLOORS[floor] and "tinker:boss" or "tinker:battle"),
    "a bad end"
  )
  for _, node in ipairs(map.nodes) do
    counts[node.type] = (counts[node.type] or 0) + 1
    assert((node == first or #maps.parents(map, node) > 0) and (node == last or #node.next > 0), "a stranded node")
    local way_round = list.find(node.next, function(id)
      return map.nodes[id].type ~= "tinker:elite"
    end)
    assert(node == last or way_round, "an elite cannot be avoided")
  end
  assert(counts["tinker:shop"], "no shop")
  assert(floor > 3 or not counts["tinker:elite"], "an elite in the first act")
  return counts["tinker:recruitment"] or 0
end

---Checks all ten floors of each seed, and returns the share of each type among each act's free rolls.
return function(seeds)
  local tallies = { {}, {}, {} }
  for seed = 1, seeds do
    s.dice(seed)(function(_, game)
      local recruitments = { 0, 0, 0 }
      for floor, act in ipairs(ACTS) do
        local map, rolls = floors.generate(game, floor)
        recruitments[act] = recruitments[act] + check_floor(map, floor)
        list.extend(tallies[act], rolls)
      end
      for _, count in ipairs(recruitments) do
        s.within(count, 1, 2, "an act's recruitment nodes")
      end
    end)
  end
  return list.map(tallies, function(rolls)
    local shares = {}
    for _, type in ipairs(rolls) do
      shares[type:sub(8)] = (shares[type:sub(8)] or 0) + 100 / #rolls
    end
    return shares
  end)
end
