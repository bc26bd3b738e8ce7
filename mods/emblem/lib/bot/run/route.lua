-- Picks the road across an act's map whose stops suit the party best.
local appraisal = require("emblem.lib.bot.run.appraisal")
local list = require("core.lib.list")
local state = require("emblem.lib.run.state")
local team = require("emblem.lib.bot.run.team")

local UNKNOWN_STOP = 6
local LATER = 0.85 -- Each stop further off counts for this much of the one before.

local route = {}

---@param side Team
---@param wounds number
---@param gold number
---@param can_promote any
---@param can_revive any
---@return table<string, number> worth By type of node.
local function stops(side, wounds, gold, can_promote, can_revive)
  local run, prices = side.run, state.economy.church
  local church = (can_promote and gold >= prices.promotion and 25 or 0)
    + (can_revive and gold >= prices.revival and 25 or 0)
  return {
    ["emblem:battle"] = 10 - 12 * wounds,
    ["emblem:elite"] = 11 - 25 * wounds,
    ["emblem:recruit"] = (#run.roster <= side.seats and 30 or 13) - 12 * wounds,
    ["emblem:shop"] = math.min(25, gold / 200),
    ["emblem:forge"] = math.min(14, gold / 200),
    ["emblem:church"] = church + 25 * wounds,
  }
end

---@param side Team
---@param data MapData
---@return Command?
function route.choose(side, data)
  local roads = side.game:legal("travel")
  if #roads < 2 then return roads[1] end
  local can_promote = list.find(side.fighters, function(unit)
    return appraisal.promotion(side, unit) > 0
  end)
  local can_revive = list.find(side.run.fallen, function(unit)
    return team.welcome(side, unit) > 30
  end)
  -- Wounds heal and purses fill, so they count in full only for the next stop.
  local nodes, wounds, gold, ahead = data.map.nodes, team.wounds(side), side.run.gold, {}
  local now = stops(side, wounds, gold, can_promote, can_revive)
  local later = stops(side, wounds * 0.5, gold + 600, can_promote, can_revive)
  -- Links lead only to higher ids.
  for id = #nodes, 1, -1 do
    local best = nil
    for _, next_id in ipairs(nodes[id].next) do
      best = math.max(best or -math.huge, (later[nodes[next_id].type] or UNKNOWN_STOP) + ahead[next_id])
    end
    ahead[id] = LATER * (best or 0)
  end
  return (
    list.best(roads, function(command)
      return (now[nodes[command.node].type] or UNKNOWN_STOP) + ahead[command.node]
    end)
  )
end

return route
