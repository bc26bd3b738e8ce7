-- Generates every sort of battle of every region over many seeds, and lists those that break a rule:
--   riftloom eval emblem mods/emblem/tools/sweep_maps.lua --long
-- The input may set {"seeds": 1000, "difficulty": "emblem:lunatic"}.
local audit = require("emblem.lib.generation.audit")
local generation = require("emblem.lib.generation")
local recruits = require("emblem.lib.recruits")
local rl = require("riftloom")
local t = require("riftloom.test")

local input = ... or {}
local report = { maps = 0, faults = {}, objectives = {} }

---@param game Game
---@param region any
---@param party Unit[]
local function sweep(game, region, party)
  local seed, nodes = game.setup.seed, { #region.bosses > 0 and "boss" or nil }
  for node in pairs(region.missions) do
    nodes[#nodes + 1] = node
  end
  local _, most = generation.deploy_limits(game, region.id)
  for _, node in ipairs(nodes) do
    local deployed = table.move(party, 1, most, 1, {})
    local plan = generation.plan(game, { region = region.id, node = node, row = seed % 7, party = deployed })
    local fault = audit.fault(plan)
    report.maps = report.maps + 1
    report.objectives[plan.objective.id] = (report.objectives[plan.objective.id] or 0) + 1
    if fault then table.insert(report.faults, string.format("seed %d, %s, %s: %s", seed, region.id, node, fault)) end
  end
end

for seed = 1, input.seeds or 1000 do
  local run = t.start({ scenario = "emblem:ford", seed = seed, difficulty = input.difficulty or "emblem:lunatic" })
  run:arrange(function(game)
    local party = recruits.offer(game, "emblem:act1", {}, 6)
    for _, region in ipairs(rl.list("emblem:region")) do
      sweep(game, region, party)
    end
  end)
end
return report
