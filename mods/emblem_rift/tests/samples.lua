-- Generated battles for tests to count things in.
local list = require("core.lib.list")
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

return samples
