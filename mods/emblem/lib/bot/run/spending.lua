-- Takes rewards, and spends gold in shops, churches and forges.
local appraisal = require("emblem.lib.bot.run.appraisal")
local equipment = require("emblem.lib.bot.run.equipment")
local forging = require("emblem.lib.forging")
local list = require("core.lib.list")
local open_party = require("emblem.lib.run.party").open
local promotion = require("emblem.lib.promotion")
local state = require("emblem.lib.run.state")

local RICH = 4000
local NEARLY_PROMOTABLE = 8

local spending = {}

---@param side Team
---@return boolean
local function is_last_chance(side)
  return side.run.act >= #side.run.acts - 1
end

---A purchase must give this many times what its gold is usually worth.
---@param side Team
---@param price integer
---@return number
local function thrift(side, price)
  if is_last_chance(side) then return 0.1 end
  local is_saving = side.run.gold - price < state.economy.church.promotion
    and list.find(side.fighters, function(unit)
      return unit.level >= NEARLY_PROMOTABLE and promotion.target(unit)
    end)
  return is_saving and 2 or side.run.gold > RICH and 0.3 or 0.7
end

---@param side Team
---@param data ChoiceData
---@return Command
function spending.choose(side, data)
  local party = open_party(side.game)
  local best, best_points = { type = "skip" }, 0
  if side.game:check(best) then
    best_points = -math.huge
  elseif data.consolation and #data.taken == 0 then
    best_points = appraisal.reward(side, party, data.consolation) or 0
  end
  for index, reward in ipairs(data.rewards) do
    if not list.contains(data.taken, index) then
      local points, target = appraisal.reward(side, party, reward)
      if points and points > best_points then
        best, best_points = { type = "take", index = index, target = target }, points
      end
    end
  end
  return best
end

---@param side Team
---@param party Party
---@return Command?
local function sale(side, party)
  for index, ware in ipairs(party:wares()) do
    local loss = equipment.loss(side, assert(state.holder(side.game, ware.unit)), ware.bag, ware.slot)
    if loss < appraisal.gold(ware.price) * 0.25 then return { type = "sell", index = index } end
  end
  return nil
end

---@param side Team
---@param data ShopData
---@return Command
function spending.shop(side, data)
  local party = open_party(side.game)
  local best, best_rate = data.buys and sale(side, party) or nil, 0
  for index, offer in ipairs(best and {} or data.offers) do
    if not offer.sold and offer.price <= side.run.gold then
      local points, target = appraisal.reward(side, party, offer.reward)
      local rate = (points or 0) / appraisal.gold(offer.price + 1)
      -- The convoy would only sell it again.
      local is_resale = offer.reward.type == "emblem:goods" and target == #side.run.roster + 1 and rate < 0.3
      if rate > math.max(best_rate, thrift(side, offer.price)) and not is_resale then
        best, best_rate = { type = "buy", index = index, target = target }, rate
      end
    end
  end
  if best then return best end
  local can_afford_more = data.restock and side.run.gold > RICH / 2 + 5 * data.restock.price
  return { type = can_afford_more and "restock" or "leave" }
end

---@param side Team
---@return Command
function spending.forge(side)
  local best, best_rate = { type = "leave" }, 0
  for _, command in ipairs(side.game:legal("forge")) do
    local unit = assert(state.unit(side.game, command.unit))
    local price = forging.cost(unit.weapons[command.slot], command.figure) or 0
    local points = appraisal.forging(side, unit, command.slot, command.figure)
    -- Steps are few, so a rich party looks at the gain more than the price.
    local rate = points / appraisal.gold(price + side.run.gold / 10)
    if rate > best_rate and points > thrift(side, price) * appraisal.gold(price) then
      best, best_rate = command, rate
    end
  end
  return best
end

return spending
