-- Rolls items: first a rarity, by depth, and then an item of it.
local items = require("funcy.lib.items")
local list = require("core.lib.list")
local pack = require("funcy.lib.pack")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")

local loot = {}

---@param dice Dice
---@param depth integer
---@return any rarity
function loot.rarity(dice, depth)
  return dice:weighted(rl.list("funcy:rarity"), function(rarity)
    local weight = 0
    for _, band in ipairs(rarity.weights) do
      if depth >= band.depth then weight = band.weight end
    end
    return weight
  end)
end

---@param floor funcy.Floor
---@param record any
---@return integer
local function weight_of(floor, record)
  if floor.journey.found[record.id] then return 0 end
  for _, tag in ipairs(floor:theme().favours) do
    if list.contains(record.tags, tag) then return record.weight * rules.floors.favour end
  end
  return record.weight
end

---An item of that rarity or, when those are all found, of the next below.
---@param floor funcy.Floor
---@param dice Dice
---@param rarity any
---@return funcy.Item
function loot.of_rarity(floor, dice, rarity)
  local record = dice:weighted(rl.list("funcy:item"), function(candidate)
    return candidate.rarity == rarity.id and weight_of(floor, candidate) or 0
  end)
  if not record then
    local lower = list.best(rl.list("funcy:rarity"), function(other)
      return other.rank < rarity.rank and other.rank or nil
    end)
    return lower and loot.of_rarity(floor, dice, lower) or { id = rules.shop.staple }
  end
  floor.journey.found[record.id] = rarity.once or nil
  return { id = record.id }
end

---@param floor funcy.Floor
---@param dice Dice
---@param is_treasure? boolean Its rarity is the better of two rolls, as with luck.
---@return funcy.Item
function loot.roll(floor, dice, is_treasure)
  local rarity = loot.rarity(dice, floor.data.depth)
  if is_treasure or pack.power(floor.hero, "lucky") then
    local second = loot.rarity(dice, floor.data.depth)
    rarity = second.rank > rarity.rank and second or rarity
  end
  local item = loot.of_rarity(floor, dice, rarity)
  item.cursed = items.is_gear(item) and dice:chance(rules.curses.chance) or nil
  return item
end

return loot
