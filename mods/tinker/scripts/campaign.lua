local challenges = require("tinker.lib.run.challenges")
local figures = require("tinker.lib.run.figures")
local rl = require("riftloom")

local BEST_KEPT = 8

local options = {}
for _, id in ipairs(figures.challenges) do
  options[challenges.option(id)] = { "on", "off" }
end

return rl.campaigns:define({
  id = "tinker:tinker",
  difficulties = "tinker:difficulty",
  default_difficulty = "tinker:medium",
  options = options,
  menu = "tinker:menu",
  start = function(game)
    game:push("tinker:run")
  end,
  settle = function(profile, result, setup)
    if not (result and result.score) then return nil end
    local best, place = profile.best or {}, 1
    while best[place] and best[place].score >= result.score do
      place = place + 1
    end
    local entry = rl.copy(result)
    entry.difficulty, entry.date, entry.options = setup.difficulty, setup.date, rl.copy(setup.options)
    table.insert(best, place, entry)
    best[BEST_KEPT + 1] = nil
    profile.best, profile.runs = best, (profile.runs or 0) + 1
    profile.wins = (profile.wins or 0) + (result.outcome == "victory" and 1 or 0)
    return nil
  end,
})
