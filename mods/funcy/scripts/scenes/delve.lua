-- The whole run: it pushes one floor after another, and shows how it all ended.
local ending = require("funcy.lib.screen.ending")
local layout = require("funcy.lib.map.layout")
local measures = require("core.lib.measures")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")
local scores = require("funcy.lib.scores")

local LAST_IN_ORDER = 1000

---@class funcy.Delve
---@field floor funcy.FloorPlan The one in play, without its hero.
---@field one_floor? boolean Leaving that floor alive wins.
---@field result? funcy.FloorResult The last floor's.
---@field score? funcy.Score

---@param game Game
---@param data funcy.Delve
---@param plan funcy.FloorPlan
local function enter(game, data, plan)
  data.floor = { depth = plan.depth, climbing = plan.climbing, resting = plan.resting }
  game:push("funcy:floor", plan)
end

---@param game Game
---@param left funcy.FloorPlan
---@param way funcy.Way
---@return funcy.FloorPlan
local function next_floor(game, left, way)
  if way == "up" then return { depth = left.depth - rules.floors.climb, climbing = true } end
  local rests = way == "down"
    and not left.resting
    and (layout.is_guarded(left) or game:dice("funcy:rest_after_" .. left.depth):chance(rules.floors.rest_chance))
  return { depth = rests and left.depth or left.depth + 1, resting = rests or nil }
end

---@param floor funcy.FloorPlan
---@return string place
---@return CountLabel label
local function place_of(floor)
  local way = floor.climbing and "climb" or "depth"
  local order = floor.climbing and LAST_IN_ORDER - floor.depth or floor.depth
  return way .. " " .. floor.depth, { name = "funcy:measure_" .. way, values = { depth = floor.depth }, order = order }
end

---Reports to `sim` what the hero left a floor with.
---@param game Game
---@param floor funcy.FloorPlan
---@param result funcy.FloorResult
local function measure(game, floor, result)
  local hero = result.hero
  for _, item in ipairs(hero.pack) do
    if item.worn then game:count("item/" .. item.id) end
  end
  for _, skill in ipairs(hero.skills) do
    game:count("funcy:skill/" .. skill.id)
  end
  if result.outcome == "victory" and layout.is_guarded(floor) then
    local place, label = place_of(floor)
    measures.count_act(game, place, label, hero.gold, hero.level)
  end
end

---@param game Game
---@param data funcy.Delve
---@param result funcy.FloorResult
local function finish(game, data, result)
  local outcome = result.outcome == "victory" and "won" or result.way == "quit" and "quit" or "died"
  data.result, data.score = result, scores.of(result.journey, outcome)
  game:count("funcy:score", data.score.score)
  measures.count_end(game, result.outcome, place_of(data.floor))
  game:finish(result.outcome, data.score)
end

return rl.scenes:define({
  start = function(game, data, args)
    data.one_floor = args.one_floor
    enter(game, data, args.plan or { depth = 1 })
  end,

  resume = function(game, data, result)
    measure(game, data.floor, result)
    local plan = result.outcome == "victory" and not data.one_floor and next_floor(game, data.floor, result.way)
    if not plan or plan.depth < 1 then return finish(game, data, result) end
    plan.hero, plan.journey, plan.escort = result.hero, result.journey, result.escort
    enter(game, data, plan)
  end,

  view = ending.draw,
})
