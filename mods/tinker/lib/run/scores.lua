-- The end of a run, and its score.
local armies = require("tinker.lib.run.armies")
local figures = require("tinker.lib.run.figures")
local list = require("core.lib.list")
local measures = require("core.lib.measures")

local scores = {}

---@param army Army
---@return {name: string, count: integer, points: integer}[]
function scores.parts(army)
  local stats, worth = army.stats, figures.score
  local levels = list.sum(armies.units(army), function(unit)
    return unit.level
  end)
  local parts = list.map({ "floors", "battles", "bosses", "kills", "levels" }, function(name)
    local count = name == "levels" and levels or stats[name]
    return { name = name, count = count, points = count * worth[name] }
  end)
  return list.extend(parts, { { name = "earned", count = stats.earned, points = stats.earned / worth.gold_per_point } })
end

---@param game Game
---@return integer
function scores.total(game)
  local points = list.sum(scores.parts(armies.of(game)), function(part)
    return part.points
  end)
  return math.floor(points * armies.difficulty(game).score / 100)
end

---@param game Game
---@param outcome "victory"|"defeat"
function scores.end_run(game, outcome)
  local army = armies.of(game)
  local floor = { name = "tinker:measure_floor", values = { floor = army.floor }, order = army.floor }
  measures.count_end(game, outcome, "floor " .. army.floor, floor)
  game:count("tinker:first_enemy/" .. army.factions[1])
  game:push("tinker:summary")
  game:finish(outcome, { outcome = outcome, score = scores.total(game), floor = army.floor })
end

return scores
