-- A fight of the run: sends the army into the battle scene, takes back what is left, and pays.
-- Its arguments are `kind` and `force`, and it ends with `{outcome}`.
local armies = require("tinker.lib.run.armies")
local figures = require("tinker.lib.run.figures")
local forces = require("tinker.lib.forces")
local hooks = require("tinker.lib.hooks")
local list = require("core.lib.list")
local loot = require("core.lib.loot")
local open = require("tinker.lib.run.party").open
local prizes = require("tinker.lib.run.prizes")
local rl = require("riftloom")
local rules = require("tinker.lib.rules")
local scores = require("tinker.lib.run.scores")
local squads = require("tinker.lib.squads")

---@param stats RunStats
---@param result TinkerBattleResult
local function record(stats, result)
  stats.kills, stats.damage = stats.kills + result.kills, stats.damage + result.damage
  for id, count in pairs(result.casts) do
    stats.casts[id] = (stats.casts[id] or 0) + count
  end
  for _, squad in ipairs(result.squads) do
    for _, unit in ipairs(list.extend(table.clone(squad.units), squad.fallen)) do
      if unit.kills > (stats.champion and stats.champion.kills or 0) then
        stats.champion = { type = unit.type, kills = unit.kills }
      end
    end
  end
end

---@param army Army
---@param result TinkerBattleResult
---@param spares boolean The fallen come back with one hit point.
---@return SquadUnit[] survivors
---@return number health The share of the deployed units' hit points that is left.
local function take_back(army, result, spares)
  local survivors, left, most = {}, 0, 0
  army.mana = result.mana
  for _, returned in ipairs(rl.copy(result.squads)) do
    local squad, hp, max = army.squads[returned.id], squads.health(returned)
    squad.units, left, most = returned.units, left + hp, most + max
    for _, unit in ipairs(returned.fallen) do
      unit.hp, most = 1, most + unit.max_hp
      if spares then table.insert(squad.units, unit) end
    end
    if not squads.leader(squad) then squad.leader = nil end
    list.extend(survivors, squad.units)
  end
  return survivors, left / most
end

---@param party TinkerParty
---@param data any
---@param survivors SquadUnit[]
---@param health number
---@return table[] notes
local function pay(party, data, survivors, health)
  local base, rates = figures.pay, figures.pay[data.kind]
  local standard = base.gold + base.gold_per_level * data.level
  local bonus = data.kind == "boss" and math.floor(standard * health) or 0
  local gold = party:income(math.floor(standard * rates.gold / 100) + bonus)
  local xp = math.floor((base.xp + base.xp_per_level * data.level) * rates.xp / 100) + rates.extra_xp
  local promoted = list.filter(survivors, function(unit)
    local before = unit.level
    party:add_xp(unit, xp)
    return unit.level > before
  end)
  party:add_gold(gold)
  party.game:emit({ type = "tinker:paid", gold = gold, xp = xp, levelled = #promoted })
  return {
    {
      text = "tinker:note_gold",
      tooltip = "tinker:about_pay",
      values = { gold = gold, base = standard, percent = rates.gold, bonus = bonus, income = party:income(100) },
      sprite = "tinker:icons/gold",
    },
    {
      text = "tinker:note_xp",
      tooltip = "tinker:about_xp",
      values = { xp = xp, level = rules.xp_per_level },
      sprite = "tinker:icons/xp",
    },
    #promoted > 0 and { text = "tinker:note_levels", values = { count = #promoted }, sprite = "tinker:icons/buff" }
      or nil,
  }
end

---@param party TinkerParty
---@param data any
---@param notes table[]
---@return table[] choices The screens that follow a win.
local function spoils(party, data, notes)
  local army, screen = armies.of(party.game), { title = "tinker:spoils", notes = notes, rewards = {} }
  if data.kind == "elite" then screen.rewards = loot.roll(party, "tinker:elite_spoils", 2) end
  if data.kind ~= "boss" or army.floor >= armies.last_floor() then return { screen } end
  for _, unit in ipairs(armies.units(army)) do
    unit.hp = unit.max_hp
  end
  armies.restore_mana(army, figures.pay.boss_mana)
  notes[#notes + 1] =
    { text = "tinker:note_recovered", values = { mana = figures.pay.boss_mana }, sprite = "tinker:icons/salve" }
  screen.rewards = loot.roll(party, "tinker:boss_artifacts", figures.pay.choices)
  local scrolls = loot.roll(party, "tinker:boss_spells", figures.pay.choices)
  return { screen, { title = "tinker:spoils", rewards = #scrolls > 0 and scrolls or { prizes.stand_in(party) } } }
end

---@param game Game
---@param data any
---@param result TinkerBattleResult
local function settle(game, data, result)
  local party, army = open(game), armies.of(game)
  local survivors, health = take_back(army, result, data.kind == "duel")
  record(army.stats, result)
  local fallen = list.sum(result.squads, function(squad)
    return #squad.fallen
  end)
  game:count("tinker:fights/" .. data.faction)
  game:count("tinker:fallen/" .. data.faction, fallen)
  for _, squad in ipairs(result.squads) do
    for _, unit in ipairs(list.extend(table.clone(squad.units), squad.fallen)) do
      game:count("unit/" .. unit.type)
    end
  end
  data.outcome = result.outcome
  if data.kind == "duel" then return end
  if result.outcome == "defeat" then
    if data.kind == "boss" or #armies.ready(army) == 0 then return scores.end_run(game, "defeat") end
    data.choices = { { title = "tinker:defeat", text = "tinker:reserves_march_on", rewards = {} } }
    return
  end
  army.stats.battles, army.stats.bosses = army.stats.battles + 1, army.stats.bosses + (data.kind == "boss" and 1 or 0)
  data.choices = spoils(party, data, pay(party, data, survivors, health))
  hooks.battle_won:fire(game, army)
end

return rl.scenes:define({
  start = function(game, data, args)
    local army, force = armies.of(game), args.force
    data.kind, data.level, data.faction, data.choices = args.kind, force.level, forces.faction(force).id, {}
    if army.weak_spot then table.insert(force.modifiers, "tinker:weak_spot") end
    army.weak_spot = nil
    local battle = { force = force, squads = armies.ready(army), spells = army.spells }
    battle.mana, battle.max_mana = army.mana, army.max_mana
    game:push("tinker:battle", battle, "battle")
  end,

  resume = function(game, data, result, tag)
    if tag == "battle" then settle(game, data, result) end
    if game:outcome() then return end
    local choice = table.remove(data.choices, 1)
    if choice then return open(game):push("core:choice", choice) end
    game:pop({ outcome = data.outcome })
  end,

  view = function()
    return { type = "spacer" }
  end,
})
