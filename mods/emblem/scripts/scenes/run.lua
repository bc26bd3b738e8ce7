-- A whole run: the Shrine, each act with its stories and recruits, then the ending. Each stage may push one scene.
local bonuses = require("emblem.lib.run.bonuses")
local finale = require("emblem.lib.run.finale")
local frame = require("core.lib.screen.frame")
local hooks = require("emblem.lib.run.hooks")
local list = require("core.lib.list")
local measures = require("core.lib.measures")
local open_party = require("emblem.lib.run.party").open
local outset = require("emblem.lib.run.outset")
local purse = require("emblem.lib.run.purse")
local recruits = require("emblem.lib.recruits")
local rl = require("riftloom")
local routes = require("emblem.lib.run.routes")
local rules = require("emblem.lib.rules")
local state = require("emblem.lib.run.state")
local stories = require("core.lib.stories")
local units = require("emblem.lib.units")
local w = require("core.lib.widgets")

local economy = state.economy

---@param game Game
---@return Unit? lord One who has not been met, now and then.
local function wandering_lord(game)
  local run, dice = state.of(game), game:dice("emblem:wanderers")
  local unmet, seniority = table.clone(economy.wandering_lords), recruits.lords_seniority(run.roster)
  for _, unit in ipairs(list.extend(table.clone(run.roster), run.fallen)) do
    list.remove(unmet, unit.definition)
  end
  if #unmet == 0 or not dice:chance(economy.lord_chance) then return nil end
  local perks = bonuses.perks(game, "lords")
  return recruits.create(game, { definition = dice:pick(unmet), seniority = seniority, perks = perks })
end

---Each returns the name of the next.
---@type table<string, fun(game: Game, party: Party, act: any): string?>
local stages = {}

function stages.shrine(game, party)
  party:push("core:choice", {
    title = "emblem:run.shrine",
    text = "emblem:run.shrine_text",
    rewards = outset.blessings(game),
  })
  return "entry"
end

function stages.entry(game, party, act)
  hooks.act_began:fire(game, act)
  stories.play(party, "core:entry", act.id)
  return "map"
end

function stages.map(game, party, act)
  -- A stream for each act keeps a seed's maps the same when a mod adds an act before them.
  local map = routes.make(game:dice("emblem:map/" .. act.id), act)
  hooks.map_made:fire(map, game, act)
  party:push(
    "core:map",
    { map = map, title = act.title, subtitle = act.name, tint = act.tint, backdrop = act.backdrop }
  )
  return "exit"
end

function stages.exit(game, party, act)
  local run = state.of(game)
  local level = list.sum(run.roster, recruits.seniority) / #run.roster
  measures.count_act(game, act.id, { name = act.title }, run.gold, level)
  stories.play(party, "core:exit", act.id)
  return run.act < #run.acts and "recruits" or "ending"
end

function stages.recruits(game, party, act)
  if not act.recruits then return "advance" end
  local offered =
    recruits.offer(game, act.recruits, party:members(), economy.boss_recruits, bonuses.perks(game, "recruits"))
  local lord = wandering_lord(game)
  if lord then offered[math.max(1, #offered)] = lord end
  local allies = list.map(offered, function(unit)
    return { type = "emblem:ally", unit = unit }
  end)
  if #allies > 0 then
    party:push(
      "core:choice",
      { title = "emblem:run.volunteers", text = "emblem:run.volunteers_text", rewards = allies }
    )
  end
  return "advance"
end

function stages.advance(game)
  local run = state.of(game)
  run.act, run.row = run.act + 1, 0
  purse.award(game, "acts")
  return "entry"
end

function stages.ending(game, party)
  purse.award(game, "victory")
  stories.play(party, "core:entry", rules.difficulty(game).ending)
  return "summary"
end

function stages.summary(game)
  finale.finish(game, "victory")
  return nil
end

rl.on("core:node_entered", function(party, node)
  state.of(party.game).row = node.layer - 1
end, { scope = "emblem:party" })

rl.on("core:node_left", function(party, node)
  local _, data = party.game:scene("core:map")
  if node.layer == math.ceil(#data.map.layers / 2) then stories.play(party, "core:midway", state.act(party.game).id) end
end, { scope = "emblem:party" })

return rl.scenes:define({
  start = function(game, data)
    outset.begin(game)
    data.stage = "shrine"
  end,

  pending = function(_, data)
    return data.stage ~= nil
  end,

  step = function(game, data)
    data.stage = stages[data.stage](game, open_party(game), state.act(game))
  end,

  refit = function(game)
    for _, unit in ipairs(state.of(game).roster) do
      units.refit(unit)
    end
  end,

  view = function(game)
    return frame.page(open_party(game), { title = rl.text(state.act(game).title), body = w.panel({}) })
  end,
})
