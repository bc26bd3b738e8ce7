-- One battle of a run, from deployment to its spoils. It takes `{sort}`, a key of the economy's `spoils`, and ends
-- with `{outcome = "victory"}`: a defeat ends the run.
local bonuses = require("emblem.lib.run.bonuses")
local finale = require("emblem.lib.run.finale")
local frame = require("core.lib.screen.frame")
local generation = require("emblem.lib.generation")
local hooks = require("emblem.lib.run.hooks")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local open_party = require("emblem.lib.run.party").open
local rl = require("riftloom")
local spoils = require("emblem.lib.run.spoils")
local state = require("emblem.lib.run.state")
local units = require("emblem.lib.units")
local w = require("core.lib.widgets")

---@class FightData
---@field sort string
---@field stage "deploy"|"battle"|"done"
---@field chosen? integer[]

---@param game Game
local function deploy(game)
  local least, most = generation.deploy_limits(game, state.act(game).region, bonuses.total(game, "deploy"))
  if #state.of(game).roster <= most then return end
  open_party(game):push("emblem:deployment", { least = least, most = most }, "deployment")
end

---Counts the classes and the goods that are taken into a battle.
---@param game Game
---@param party Unit[]
local function count_picks(game, party)
  for _, unit in ipairs(party) do
    game:count("unit/" .. units.class(unit).id)
    for _, bag in ipairs(inventory.BAGS) do
      for _, carried in ipairs(unit[bag]) do
        game:count("item/" .. carried.id)
      end
    end
  end
end

---@param game Game
---@param data FightData
local function give_battle(game, data)
  local run, is_skirmish = state.of(game), data.sort == "skirmish"
  local request = {
    region = state.act(game).region,
    node = is_skirmish and "battle" or data.sort,
    row = is_skirmish and 0 or run.row,
    party = list.filter(run.roster, function(unit)
      return not data.chosen or list.contains(data.chosen, unit.id)
    end),
    rewinds = run.rewinds,
    boon = bonuses.boon(game),
    recruit_perks = bonuses.perks(game, "recruits"),
  }
  count_picks(game, request.party)
  local plan = generation.plan(game, request)
  hooks.battle_planned:fire(plan, game, request)
  game:push("emblem:battle", plan, "battle")
end

---@param game Game
---@param data FightData
---@param result BattleResult
local function conclude(game, data, result)
  local news, tally = spoils.take_stock(game, result), state.of(game).tally
  game:count("emblem:battles")
  if result.outcome ~= "victory" then
    local act, name = state.act(game), "emblem:measure." .. data.sort
    name = rl.exists(name, "text") and name or data.sort
    local label = { heading = act.title, name = name, order = state.of(game).act }
    game:count(string.format("emblem:lost/%s %s", act.id, data.sort), 1, label)
    spoils.award(game, result)
    return finale.finish(game, "defeat")
  end
  tally.battles = tally.battles + 1
  hooks.battle_won:fire(game, result)
  spoils.pay(open_party(game), result, data.sort, news)
end

return rl.scenes:define({
  start = function(_, data, args)
    data.sort, data.stage = args.sort, "deploy"
  end,

  pending = function()
    return true
  end,

  step = function(game, data)
    if data.stage == "deploy" then
      data.stage = "battle"
      deploy(game)
    elseif data.stage == "battle" then
      data.stage = "done"
      give_battle(game, data)
    else
      game:pop({ outcome = "victory" })
    end
  end,

  skip = function(game)
    game:pop({ outcome = "victory" })
  end,

  resume = function(game, data, result, tag)
    if tag == "deployment" then data.chosen = rl.copy(result.chosen) end
    if tag == "battle" then conclude(game, data, result) end
  end,

  view = function(game)
    return frame.page(open_party(game), { title = rl.text(state.act(game).title), body = w.panel({}) })
  end,
})
