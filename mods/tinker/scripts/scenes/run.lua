-- A run: one map for each floor, with a story before each act.
local armies = require("tinker.lib.run.armies")
local floors = require("tinker.lib.run.floors")
local list = require("core.lib.list")
local measures = require("core.lib.measures")
local open = require("tinker.lib.run.party").open
local rl = require("riftloom")
local scores = require("tinker.lib.run.scores")
local stories = require("core.lib.stories")
local units = require("tinker.lib.units")

---@param game Game
local function show_map(game)
  local army = armies.of(game)
  local act, number = armies.act_of(army.floor)
  local map = army.next_map or floors.generate(game, army.floor)
  army.next_map = nil
  open(game):push("core:map", {
    map = map,
    title = "tinker:floor_title",
    subtitle = "tinker:floor_subtitle",
    values = { floor = army.floor, floors = armies.last_floor(), act = act.name, number = number },
    tint = act.tint,
  }, "floor")
end

---@param game Game
local function enter_floor(game)
  local act, _, place = armies.act_of(armies.of(game).floor)
  if place > 1 or not stories.play(open(game), "tinker:act_begins", act.id) then show_map(game) end
end

---Reports the army to `sim`.
---@param game Game
---@param act any
local function measure(game, act)
  local army = armies.of(game)
  local veteran = list.best(armies.units(army), function(unit)
    return unit.level
  end)
  measures.count_act(game, act.id, { name = act.name }, army.gold, veteran and veteran.level or 0)
  local manned = list.filter(army.squads, function(squad)
    return #squad.units > 0
  end)
  local parts = {
    squads = manned,
    squads_raised = army.squads,
    units = armies.units(army),
    spells = army.spells,
    artifacts = armies.artifacts(army),
  }
  for name, part in pairs(parts) do
    local label = { heading = "tinker:measure_" .. name, name = act.name }
    game:count(string.format("tinker:army/%s %s", name, act.id), #part, label)
  end
end

return rl.scenes:define({
  start = function(game)
    armies.muster(game)
    enter_floor(game)
  end,

  resume = function(game, _, _, tag)
    if tag ~= "floor" then return show_map(game) end
    local army = armies.of(game)
    local act, _, place = armies.act_of(army.floor)
    army.stats.floors = army.floor
    if place == #act.levels then measure(game, act) end
    if army.floor >= armies.last_floor() then return scores.end_run(game, "victory") end
    army.floor = army.floor + 1
    enter_floor(game)
  end,

  refit = function(game)
    for _, unit in ipairs(armies.units(armies.of(game))) do
      units.refit(unit)
    end
  end,

  view = function()
    return { type = "spacer" }
  end,
})
