-- The act alone, and its boss.
local list = require("core.lib.list")
local recruits = require("emblem.lib.recruits")
local rl = require("riftloom")
local state = require("emblem.lib.run.state")
local trials = require("emblem.lib.trials")

local ACT, BOSS = "crossroads:act", "crossroads:tithe_ooze"

---A run of this act alone, with the party of the boss's trial.
---@param game Game
local function begin(game)
  game:push("emblem:run")
  local run, trial, _, scene = state.of(game), rl.get("emblem:trial", BOSS), game:scene()
  run.acts, scene.stage = { ACT }, "entry"
  run.roster = list.map(trial.party, function(member)
    return recruits.create(game, { definition = member.unit, class = member.class, seniority = trial.seniority })
  end)
end

rl.scenarios:define({
  id = ACT,
  campaign = "emblem:emblem",
  name = rl.get("emblem:act", ACT).title,
  description = "crossroads:act_description",
  sprite = "crossroads:nodes/warband",
  start = begin,
})

local boss = trials.scenario(BOSS)
boss.id = BOSS
rl.scenarios:define(boss)
