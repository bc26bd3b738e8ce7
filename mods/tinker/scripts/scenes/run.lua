-- A run: one map for each floor, with a story before each act.
local armies = require("tinker.lib.run.armies")
local floors = require("tinker.lib.run.floors")
local list = require("core.lib.list")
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

---Reports the army to `sim`. Divide each measure by the first for its mean.
---@param game Game
---@param act string
local function measure(game, act)
  local army = armies.of(game)
  local veteran = list.best(armies.units(army), function(unit)
    return unit.level
  end)
  game:count("finished/" .. act)
  game:count("squads/" .. act, #list.filter(army.squads, function(squad)
    return #squad.units > 0
  end))
  game:count("squads_raised/" .. act, #army.squads)
  game:count("gold/" .. act, army.gold)
  game:count("units/" .. act, #armies.units(army))
  game:count("level/" .. act, veteran and veteran.level or 0)
  game:count("spells/" .. act, #army.spells)
  game:count("artifacts/" .. act, #armies.artifacts(army))
end

---@param game Game
local function measure_winners(game)
  local army = armies.of(game)
  local ids = list.extend(
    armies.artifacts(army),
    list.map(armies.units(army), function(unit)
      return unit.type
    end)
  )
  for id in pairs(list.to_set(ids)) do
    game:count("won_with/" .. id)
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
    local act, number, place = armies.act_of(army.floor)
    army.stats.floors = army.floor
    if place == #act.levels then measure(game, "act" .. number) end
    if army.floor >= armies.last_floor() then
      measure_winners(game)
      return scores.end_run(game, "victory")
    end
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
