-- The roster as the bot sees it between battles: who will fight, and what a change to one of them is worth.
-- Worth is in points: one hundredth of an average fighter's rating.
local bonuses = require("emblem.lib.run.bonuses")
local generation = require("emblem.lib.generation")
local list = require("core.lib.list")
local rating = require("emblem.lib.bot.run.rating")
local recruits = require("emblem.lib.recruits")
local rl = require("riftloom")
local state = require("emblem.lib.run.state")
local units = require("emblem.lib.units")

---@class Team
---@field game Game
---@field run EmblemRun
---@field yardstick Yardstick
---@field ratings table<integer, number> By unit id.
---@field fighters Unit[] Those who would be deployed, the best first.
---@field seats integer How many can be.
---@field average number The fighters' rating.
---@field errand? Command|false What `equipment` would do next, once it has been asked.

local LEADER_IMPORTANCE = 1.5
local HEALER_NEED = 1.4

local team = {}

---@param unit Unit
---@return boolean
function team.is_healer(unit)
  return list.contains(units.class(unit).weapons, "emblem:staff")
end

---@param game Game
---@return Team
function team.of(game)
  local run, region = state.of(game), state.act(game).region
  local yardstick = rating.yardstick(rl.get("emblem:region", region).levels[2] + run.act)
  local ratings, ranks, fighters = {}, {}, table.clone(run.roster)
  for index, unit in ipairs(fighters) do
    ratings[unit.id] = rating.of(unit, yardstick)
    -- A lord has more to grow into, and someone with a staff must come.
    local rank = ratings[unit.id] * (units.class(unit).lord and HEALER_NEED or 1) - index / 1e6
    ranks[unit.id] = units.is_leader(unit) and math.huge or rank
  end
  table.sort(fighters, function(a, b)
    return ranks[a.id] > ranks[b.id]
  end)
  local _, seats = generation.deploy_limits(game, region, bonuses.total(game, "deploy"))
  fighters = { table.unpack(fighters, 1, math.min(#fighters, seats)) }
  local total = list.sum(fighters, function(unit)
    return ratings[unit.id]
  end)
  local average = total / #fighters
  return {
    game = game,
    run = run,
    yardstick = yardstick,
    ratings = ratings,
    fighters = fighters,
    seats = seats,
    average = average,
  }
end

---@param side Team
---@param unit Unit
---@param change fun(copy: Unit) It may change the copy's lists, but not the goods in them.
---@return number points What the change would gain, or lose.
function team.gain(side, unit, change)
  if not list.contains(side.fighters, unit) then return 0 end
  local copy = table.clone(unit)
  copy.weapons, copy.items, copy.accessories =
    table.clone(unit.weapons), table.clone(unit.items), table.clone(unit.accessories)
  copy.gains, copy.skills = table.clone(unit.gains), unit.skills and table.clone(unit.skills)
  change(copy)
  local before = side.ratings[unit.id]
  -- Halfway between favouring the strong and favouring the weak.
  local gain = (rating.of(copy, side.yardstick) - before) / math.sqrt(before * side.average)
  return 100 * gain * (units.is_leader(unit) and LEADER_IMPORTANCE or 1)
end

---@param side Team
---@param unit Unit One who is not in the roster.
---@return number points
function team.welcome(side, unit)
  local worth, weakest = rating.of(unit, side.yardstick), side.fighters[#side.fighters]
  if team.is_healer(unit) and not list.find(side.fighters, team.is_healer) then worth = worth * HEALER_NEED end
  worth = worth * (units.class(unit).lord and HEALER_NEED or 1) * (1 + recruits.seniority(unit) / 200)
  local displaced = #side.run.roster > side.seats and side.ratings[weakest.id] or 0
  return 100 * math.max(worth - displaced, worth / 10) / side.average
end

---@param side Team
---@return number share Of the fighters' HP that is missing, the leader's counting twice.
function team.wounds(side)
  local missing = list.sum(side.fighters, function(unit)
    return (1 - unit.hp / unit.max_hp) * (units.is_leader(unit) and 2 or 1)
  end)
  return missing / (#side.fighters + 1)
end

return team
