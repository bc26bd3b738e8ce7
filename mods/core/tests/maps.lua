local maps = require("core.lib.maps")
local t = require("riftloom.test")

local function with_dice(body)
  t.start({ scene = "core:story", args = { stories = {} } }):arrange(function(game)
    body(game:dice("core:test"))
  end)
end

local function check_paths(map)
  local ahead = maps.ahead(map)
  for _, node in ipairs(map.nodes) do
    t.equal(ahead[node.id], true, "reachable")
    t.equal(#node.next > 0, node.layer < #map.layers, "has a way out")
    for _, id in ipairs(node.next) do
      t.equal(map.nodes[id].layer, node.layer + 1)
      t.equal(maps.crosses(map, node, map.nodes[id]), false, "crosses")
    end
  end
end

t.case("every node of a layered map lies on a path, and no links cross", function()
  with_dice(function(dice)
    for _ = 1, 100 do
      local sizes = { 1, dice:roll(1, 3), dice:roll(1, 3), dice:roll(1, 3), 1 }
      local map = maps.layered(dice, sizes)
      t.equal(#map.layers[3], sizes[3])
      check_paths(map)
    end
  end)
end)

t.case("links of a laned map go at most one lane aside, except at its ends", function()
  with_dice(function(dice)
    for _ = 1, 100 do
      local map = maps.laned(dice, { layers = 7, lanes = 5, least = 2, most = 4 })
      check_paths(map)
      t.equal({ #map.layers[1], #map.layers[7] }, { 1, 1 })
      for _, node in ipairs(map.nodes) do
        for _, id in ipairs(node.layer > 1 and node.layer < 6 and node.next or {}) do
          t.equal(math.abs(map.nodes[id].lane - node.lane) <= 0.25, true)
        end
      end
    end
  end)
end)
