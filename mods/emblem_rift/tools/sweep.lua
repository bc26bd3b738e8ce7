-- Generates a map from each of 1,000 seeds, and lists those that break the rules of lib/survey.lua:
--   riftloom eval emblem mods/emblem_rift/tools/sweep.lua --long
-- The input may give another `region`, or another number of `seeds`.
local survey = require("emblem_rift.lib.survey")
local t = require("riftloom.test")

local input = ... or {}
local region, seeds = input.region or "emblem_rift:act4", input.seeds or 1000
local problems, most_cracked = {}, 0

for seed = 1, seeds do
  t.start({ scenario = "emblem:ford", difficulty = "emblem:lunatic", seed = seed }):arrange(function(game)
    local plan = survey.plan(game, region, seed)
    local problem = survey.problem(plan)
    if problem then problems[#problems + 1] = string.format("seed %d: %s", seed, problem) end
    most_cracked = math.max(most_cracked, survey.cracked_percent(plan.map))
  end)
end

return { region = region, seeds = seeds, most_cracked_percent = most_cracked, problems = problems }
