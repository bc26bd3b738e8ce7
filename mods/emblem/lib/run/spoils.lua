-- What a battle leaves behind: the roster's wounds and losses, gold, Valor, and a choice of rewards.
local bonuses = require("emblem.lib.run.bonuses")
local list = require("core.lib.list")
local loot = require("core.lib.loot")
local purse = require("emblem.lib.run.purse")
local rl = require("riftloom")
local rules = require("emblem.lib.rules")
local state = require("emblem.lib.run.state")
local units = require("emblem.lib.units")

local economy = state.economy

local spoils = {}

---@alias Note {text: string, values: table?, sprite: string?, color: Color?}

---@param unit Unit
---@param text string
---@param color Color
---@return Note
local function note_on(unit, text, color)
  return { text = text, values = { name = units.name(unit) }, sprite = units.sprite(unit), color = color }
end

---Brings the roster and the tally up to date, whether the battle was won or lost.
---@param game Game
---@param result BattleResult Its units become the roster's own.
---@return Note[]
function spoils.take_stock(game, result)
  local run, notes = state.of(game), {}
  for _, unit in ipairs(result.survivors) do
    local _, index = state.unit(game, unit.id)
    if index then run.roster[index] = unit end
  end
  for _, unit in ipairs(result.fallen) do
    local _, index = state.unit(game, unit.id)
    if index then
      table.remove(run.roster, index)
      table.insert(run.fallen, unit)
    end
    notes[#notes + 1] = note_on(unit, "emblem:run.fell", "bad")
  end
  for _, unit in ipairs(result.recruits) do
    local has_room = #run.roster < bonuses.roster_limit(game)
    if has_room then table.insert(run.roster, unit) end
    notes[#notes + 1] = note_on(unit, has_room and "emblem:run.joined" or "emblem:run.turned_away", "info")
  end
  run.rewinds = result.rewinds
  run.tally.kills, run.tally.turns = run.tally.kills + #result.kills, run.tally.turns + result.turns
  return notes
end

---@param game Game
---@param result BattleResult
---@return integer currency
function spoils.award(game, result)
  local bosses = list.filter(result.kills, function(kill)
    return kill.boss
  end)
  local total = purse.award(game, "kills", #result.kills) + purse.award(game, "bosses", #bosses)
  if result.outcome ~= "victory" then return total end
  return total + purse.award(game, "battles") + purse.award(game, "par", result.turns <= result.par and 1 or 0)
end

---@param sort string
---@return any terms One of the economy's `spoils`.
function spoils.terms(sort)
  return economy.spoils[sort] or economy.spoils.battle
end

---@param party Party
---@param terms any
---@return Reward[]
local function roll_rewards(party, terms)
  local table_id, weights = state.act(party.game).loot, rl.copy(terms.weights)
  if not table_id or terms.offered == 0 then return {} end
  weights.weapon = (weights.weapon or 0) + bonuses.total(party.game, "weapon_weight")
  return loot.roll(
    party,
    table_id,
    terms.offered,
    { weights = weights, context = { gold_percent = terms.purse_percent } }
  )
end

---Pays for a win, and pushes the choice of rewards.
---@param party Party
---@param result BattleResult
---@param sort string
---@param news Note[]
function spoils.pay(party, result, sort, news)
  local game, terms = party.game, spoils.terms(sort)
  local gold, rewards = purse.battle_gold(game, result, terms), roll_rewards(party, terms)
  local total = gold.kills + gold.battle + gold.turns
  purse.add(game, total)
  local notes = {
    {
      text = "emblem:run.battle_gold",
      tooltip = "emblem:run.battle_gold_about",
      values = { gold = gold.kills + gold.battle, kills = gold.kills, battle = gold.battle },
      sprite = "emblem:icons/gold",
    },
    {
      text = "emblem:run.turn_gold",
      tooltip = "emblem:run.turn_gold_about",
      values = { gold = gold.turns, turns = result.turns, par = result.par },
      sprite = "emblem:icons/rewind",
      color = result.turns <= result.par and "good" or nil,
    },
    {
      text = "emblem:run.awarded",
      tooltip = "emblem:run.awarded_about",
      values = { amount = spoils.award(game, result) },
      sprite = "emblem:icons/valor",
    },
  }
  party:push("core:choice", {
    title = "emblem:run.spoils",
    notes = list.extend(notes, news),
    rewards = rewards,
    take = terms.taken,
    consolation = #rewards > 0 and { type = "core:gold", amount = rules.share(total, economy.skip_percent) } or nil,
  })
end

return spoils
