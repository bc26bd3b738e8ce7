-- The start of a run: its lords, its upgrades, and the Shrine's offer.
local baggage = require("emblem.lib.run.baggage")
local bonuses = require("emblem.lib.run.bonuses")
local forging = require("emblem.lib.forging")
local hooks = require("emblem.lib.run.hooks")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local loot = require("core.lib.loot")
local open_party = require("emblem.lib.run.party").open
local recruits = require("emblem.lib.recruits")
local rl = require("riftloom")
local rules = require("emblem.lib.rules")
local skills = require("emblem.lib.skills")
local state = require("emblem.lib.run.state")
local units = require("emblem.lib.units")

local economy = state.economy

local outset = {}

---@param game Game
---@param gift {table: string, to: string?}
local function give(game, gift)
  local run = state.of(game)
  local takers = list.filter(run.roster, function(unit)
    return not gift.to or unit.definition == gift.to
  end)
  local reward = loot.roll(open_party(game), gift.table, 1, { context = { wielders = takers } })[1]
  if not reward then return end
  local _, bag = inventory.record(reward.id)
  local taker = list.find(takers, function(unit)
    return not baggage.check_put(unit, reward.id) and (bag ~= "weapons" or inventory.suits(unit, reward.id))
  end)
  baggage.put(game, taker or run.convoy, { id = reward.id })
end

---Does the part of an effect that happens once. The rest is read through `bonuses`.
---@param game Game
---@param effect any
function outset.apply(game, effect)
  local run = state.of(game)
  run.gold = math.max(0, run.gold + (effect.gold or 0))
  run.rewinds = math.max(0, run.rewinds + (effect.rewinds or 0))
  for _, lord in ipairs(run.roster) do
    if effect.lords then units.improve(lord, effect.lords) end
    for _, carried in ipairs(lord.weapons) do
      for _ = 1, effect.forged_might or 0 do
        if not forging.check(carried, "might") then forging.improve(carried, "might") end
      end
    end
  end
  for _, gift in ipairs(effect.gifts or {}) do
    give(game, gift)
  end
end

---@param options table<string, Plain>
---@return table<string, integer>
local function ranks_of(options)
  local ranks = {}
  for _, upgrade in ipairs(rl.list("emblem:upgrade")) do
    local rank = options.upgrades == "all" and #upgrade.ranks or (options.ranks or {})[upgrade.id]
    ranks[upgrade.id] = rank and math.min(rank, #upgrade.ranks)
  end
  return ranks
end

---@param game Game
---@param lord {unit: string, skills: string[]}
---@return Unit
local function muster(game, lord)
  local unit, options = recruits.create(game, { definition = lord.unit }), game.setup.options
  for _, skill in ipairs(options.upgrades == "all" and lord.skills or (options.skills or {})[lord.unit] or {}) do
    if rl.records("emblem:skill")[skill] and not skills.check_learn(unit, skill) then skills.learn(unit, skill) end
  end
  return unit
end

---Fills in the run's state from its setup.
---@param game Game
function outset.begin(game)
  local difficulty = rules.difficulty(game)
  ---@type EmblemRun
  game:store("emblem").run = {
    difficulty = difficulty.id,
    acts = rl.copy(difficulty.acts_included),
    act = 1,
    row = 0,
    gold = economy.gold,
    rewinds = economy.rewinds,
    roster = list.map(economy.lords, function(lord)
      return muster(game, lord)
    end),
    fallen = {},
    convoy = { id = state.CONVOY, weapons = {}, items = {}, accessories = {} },
    deployed = {},
    ranks = ranks_of(game.setup.options),
    shops = 0,
    earned = {},
    tally = { battles = 0, kills = 0, turns = 0, gold = 0 },
  }
  for _, effect in ipairs(bonuses.effects(game)) do
    outset.apply(game, effect)
  end
  hooks.run_began:fire(game)
end

---@param game Game
---@return Reward[] blessings The first is of tier 1.
function outset.blessings(game)
  local left, offered = table.clone(rl.list("emblem:blessing")), {}
  for place = 1, economy.blessings do
    local blessing = game:dice("emblem:shrine"):weighted(left, function(candidate)
      return (place > 1 or candidate.tier == 1) and candidate.weight or 0
    end)
    if list.remove(left, blessing) then offered[#offered + 1] = { type = "emblem:blessing", id = blessing.id } end
  end
  return offered
end

return outset
