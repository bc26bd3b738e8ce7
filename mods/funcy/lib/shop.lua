-- The shop of a rest floor: its stock and its prices.
local items = require("funcy.lib.items")
local list = require("core.lib.list")
local loot = require("funcy.lib.loot")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")

---@class funcy.Shop
---@field stock funcy.Item[]
---@field quest? string The one on offer.
---@field accepted? string One that was taken here, and so cannot be handed in here.
---@field open? boolean

local TRIES_PER_ITEM = 10

local shop = {}

---@param floor funcy.Floor
---@param dice Dice
---@return funcy.Shop
function shop.create(floor, dice)
  local stock, stocked = { { id = rules.shop.staple } }, { [rules.shop.staple] = true }
  for _ = 1, rules.shop.size * TRIES_PER_ITEM do
    if #stock >= rules.shop.size then break end
    local item = loot.of_rarity(floor, dice, loot.rarity(dice, floor.data.depth))
    item.appraised = items.is_gear(item) or nil
    if items.record(item).price and not stocked[item.id] then table.insert(stock, item) end
    stocked[item.id] = true
  end
  local quest = dice:pick(list.filter(rl.list("funcy:quest"), function(unused)
    return not floor.journey.quests[unused.id] and floor.data.depth <= unused.last_offer
  end))
  return { stock = stock, quest = quest and quest.id, open = true }
end

---An unknown item fetches what the cheapest of its category would, so that the offer gives nothing away.
---@param journey funcy.Journey
---@param item funcy.Item
---@return integer? gold Nil if it cannot be sold.
function shop.offer(journey, item)
  local record = items.record(item)
  local price = record.price
  for _, other in ipairs(price and not items.is_known(journey, item) and rl.list("funcy:item") or {}) do
    if other.category == record.category and other.price then price = math.min(price, other.price) end
  end
  return price and math.floor(price * rules.shop.sell_percent / 100)
end

---@param floor funcy.Floor
---@param service any
---@return integer
function shop.fee(floor, service)
  return service.price + service.per_depth * floor.data.depth
end

return shop
