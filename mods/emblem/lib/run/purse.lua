-- Gold, prices, Valor and Supply. The difficulty scales each amount here, at its source, and nowhere else.
local bonuses = require("emblem.lib.run.bonuses")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local rules = require("emblem.lib.rules")
local state = require("emblem.lib.run.state")

local economy = state.economy

local purse = {}

---@param game Game
---@param amount integer
---@return integer
function purse.income(game, amount)
  return rules.share(amount, rules.difficulty(game).gold_percent)
end

---@param game Game
---@param amount integer Negative to spend. The purse never goes below nothing.
function purse.add(game, amount)
  local run = state.of(game)
  run.gold, run.tally.gold = math.max(0, run.gold + amount), run.tally.gold + math.max(0, amount)
end

---@param game Game
---@param id string
---@return integer
function purse.shop_price(game, id)
  return rules.share(inventory.record(id).price, rules.difficulty(game).shop_price_percent)
end

---@param game Game
---@param carried Carried
---@return integer price 0 if no shop would buy it.
function purse.sale_price(game, carried)
  return purse.income(game, rules.share(inventory.price(carried) or 0, economy.shop.sale_percent))
end

---@param game Game
---@param result BattleResult
---@param spoils any One of the economy's `spoils`.
---@return {kills: integer, battle: integer, turns: integer}
function purse.battle_gold(game, result, spoils)
  local rate = economy.kill_gold
  local kills = list.sum(result.kills, function(kill)
    return rate.base + rate.per_level * kill.level + (kill.boss and rate.boss or 0)
  end)
  local percent = spoils.gold_percent * (100 + bonuses.total(game, "battle_gold"))
  local speed = list.find(economy.turn_bonus, function(step)
    return result.turns - result.par <= step.over
  end)
  return {
    kills = purse.income(game, math.floor(rules.share(kills, spoils.kill_percent) * percent / 10000)),
    battle = purse.income(game, math.floor(economy.battle_gold * percent / 10000)),
    turns = purse.income(game, rules.share(state.act(game).turn_bonus, speed and speed.percent or 0)),
  }
end

---Awards Valor, and as much Supply.
---@param game Game
---@param reason string A field of the economy's `awards`.
---@param times? integer
---@return integer amount
function purse.award(game, reason, times)
  local earned = state.of(game).earned
  local amount = rules.share(economy.awards[reason] * (times or 1), rules.difficulty(game).currency_percent)
  earned[reason] = (earned[reason] or 0) + amount
  return amount
end

return purse
