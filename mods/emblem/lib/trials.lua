-- Scenarios that set a ready party before the boss of a region.
local generation = require("emblem.lib.generation")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local recruits = require("emblem.lib.recruits")
local rl = require("riftloom")

local trials = {}

---@param game Game
---@param trial any
---@return Unit[]
local function party(game, trial)
  return list.map(trial.party, function(member)
    local unit = recruits.create(game, { definition = member.unit, class = member.class, seniority = trial.seniority })
    for _, item in ipairs(trial.items) do
      if not inventory.check_give(unit, item) then inventory.give(unit, { id = item }) end
    end
    return unit
  end)
end

---@param id string An `emblem:trial`.
---@return Scenario
function trials.scenario(id)
  local trial = rl.get("emblem:trial", id)
  local boss = rl.get("emblem:unit", trial.boss)
  return {
    campaign = "emblem:emblem",
    name = boss.name,
    description = trial.description,
    sprite = boss.sprite,
    start = function(game)
      local request = {
        region = trial.region,
        node = "boss",
        boss = trial.boss,
        mission = trial.mission,
        party = party(game, trial),
        rewinds = 1,
      }
      local plan = generation.plan(game, request)
      plan.ends_run = true
      game:push("emblem:battle", plan)
    end,
  }
end

return trials
