-- Generated battles, maps, loot and runs, for tests to count things in.
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local loot = require("core.lib.loot")
local open_party = require("emblem.lib.run.party").open
local rl = require("riftloom")
local routes = require("emblem.lib.run.routes")
local runs = require("emblem.tests.run.support")
local survey = require("emblem_rift.lib.survey")
local t = require("riftloom.test")

local samples = {}

function samples.plans(region, difficulty, count, node)
  local plans = {}
  t.start({ scenario = "emblem:ford", difficulty = "emblem:" .. difficulty }):arrange(function(game)
    for number = 1, count do
      plans[number] = survey.plan(game, region, number, node)
    end
  end)
  return plans
end

function samples.enemies(plans)
  local found = {}
  for _, plan in ipairs(plans) do
    list.extend(
      found,
      list.filter(plan.units, function(unit)
        return unit.side == "enemy"
      end)
    )
  end
  return found
end

-- Each different value that the items give, without its mod, in order.
function samples.distinct(items, value)
  local found = {}
  for name in pairs(list.to_set(list.map(items, value))) do
    found[#found + 1] = type(name) == "string" and name:gsub("^.*:", "") or name
  end
  table.sort(found)
  return found
end

function samples.tiles(plans)
  local tiles = {}
  for _, plan in ipairs(plans) do
    list.extend(tiles, plan.map.tiles)
  end
  return samples.distinct(tiles, tostring)
end

function samples.expect_share(items, matches, percent, within)
  local share = 100 * #list.filter(items, matches) / #items
  t.equal(math.abs(share - percent) <= within, true, string.format("%.1f%%, for %d%%", share, percent))
end

-- The ids of the stories told in a whole run, without the fighting. `prepare` may change the run as it starts.
function samples.whole_run(difficulty, prepare)
  local run = t.start({ campaign = "emblem:emblem", difficulty = "emblem:" .. difficulty })
  if prepare then run:arrange(prepare) end
  local told = list.map(t.events(runs.walk(run), "core:story_began"), function(event)
    return event.story
  end)
  return told, run
end

-- The numbers of nodes on the way through an act, over many maps. Also checks that each map has a shop.
function samples.node_counts(act)
  local counts = {}
  t.start({ scenario = "emblem:ford" }):arrange(function(game)
    for number = 1, 40 do
      local map = routes.make(game:dice("emblem_rift:test"), rl.get("emblem:act", act))
      counts[number] = #map.layers
      t.equal(list.find(map.nodes, function(node)
        return node.type == "emblem:shop"
      end) ~= nil, true, "a shop")
    end
  end)
  return samples.distinct(counts, function(count)
    return count
  end)
end

-- For each of many battles, the records of the goods that an act offers.
function samples.loot(act, battles)
  local run, offers = runs.start({ difficulty = "emblem:lunatic" }), {}
  run:arrange(function(game)
    for number = 1, battles do
      offers[number] = list.map(loot.roll(open_party(game), rl.get("emblem:act", act).loot, 3), function(reward)
        return reward.id and (inventory.record(reward.id))
      end)
    end
  end)
  return offers
end

-- What sorts of goods there are among some offers.
function samples.sorts(offers)
  local goods = {}
  for _, offer in ipairs(offers) do
    list.extend(goods, offer)
  end
  return samples.distinct(goods, function(record)
    local _, bag = inventory.record(record.id)
    local is_late = list.contains(record.loot_acts, 3)
    return record.legendary and "legendary"
      or record.tier == 3 and "silver"
      or record.category == "scroll" and is_late and "late scroll"
      or bag == "accessories" and is_late and "late accessory"
      or record.id
  end)
end

return samples
