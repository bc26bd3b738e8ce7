--!optimize 2
-- What goods and rewards are worth to the team, in points.
local classes = require("emblem.lib.classes")
local forging = require("emblem.lib.forging")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local promotion = require("emblem.lib.promotion")
local rewards = require("core.lib.rewards")
local rl = require("riftloom")
local state = require("emblem.lib.run.state")
local team = require("emblem.lib.bot.run.team")
local units = require("emblem.lib.units")

local GOLD_PER_POINT = 100
local UNKNOWN_REWARD, REWIND, FULL_HEALING = 5, 60, 40
local FRESH_LEVELS = 40 -- A promoted unit learns fast again.
local POTIONS = { 12, 6 } -- A unit's first, and its second.
local SPARE_SEAL = 30

local appraisal = {}

---@param gold number
---@return number points
function appraisal.gold(gold)
  return gold / GOLD_PER_POINT
end

---@param side Team
---@param unit Unit
---@return number points
function appraisal.promotion(side, unit)
  if not side.is_fighter[unit] or promotion.check(unit) then return 0 end
  return team.gain(side, unit, "promotion", promotion.apply) + FRESH_LEVELS + unit.level
end

---@param record any An item.
---@return string? id Of its effect.
function appraisal.effect(record)
  return record.effect and record.effect.id
end

---@param holder Unit|Convoy
---@param effect string
---@return integer
local function count_items(holder, effect)
  local count = 0
  for _, carried in ipairs(holder.items) do
    if appraisal.effect(inventory.record(carried.id)) == effect then count = count + 1 end
  end
  return count
end

---@param side Team
---@return number points Of one more seal.
local function seal_worth(side)
  local waiting = list.filter(side.fighters, function(unit)
    return promotion.target(unit) ~= nil
  end)
  table.sort(waiting, function(a, b)
    return a.level > b.level or (a.level == b.level and a.id < b.id)
  end)
  local seals = list.sum(state.holders(side.game), function(holder)
    return count_items(holder, "emblem:promote")
  end)
  local unit = waiting[seals + 1]
  return unit and math.max(appraisal.promotion(side, unit), SPARE_SEAL + 3 * unit.level) or 0
end

---@param side Team
---@param record any
---@param unit Unit A fighter.
---@return number points
local function item_worth(side, record, unit)
  local effect = appraisal.effect(record)
  if record.category ~= "consumable" then
    if inventory.check_use(unit, record.id) then return 0 end
    return team.gain(side, unit, record.id, inventory.use)
  end
  if effect ~= "emblem:restore" then return 0 end
  local potency = math.min(2, math.min(record.effect.params.hp, unit.max_hp) / 10)
  return (POTIONS[count_items(unit, effect) + 1] or 0) * potency * (units.is_leader(unit) and 2 or 1)
end

---@param side Team
---@param carried Carried
---@param holder Unit|Convoy
---@return number points Of that holder having it as well, or in place of its accessory.
function appraisal.goods(side, carried, holder)
  local record, bag = inventory.record(carried.id)
  if holder.id == state.CONVOY then
    local resale = appraisal.gold((record.price or 0) / 4)
    return math.max(resale, appraisal.effect(record) == "emblem:promote" and seal_worth(side) or 0)
  end
  if not side.is_fighter[holder] then return 0 end
  local unit = holder --[[@as Unit]]
  if bag == "items" then return item_worth(side, record, unit) end
  if not inventory.suits(unit, carried.id) then return 0 end
  return team.gain_with(side, unit, bag --[[@as any]], bag == "accessories" and 1 or #unit.weapons + 1, carried)
end

---@param side Team
---@param unit Unit
---@param slot integer
---@param figure string
---@return number points
function appraisal.forging(side, unit, slot, figure)
  if not side.is_fighter[unit] then return 0 end
  local forged = rl.copy(unit.weapons[slot])
  forging.improve(forged, figure)
  return team.gain_with(side, unit, "weapons", slot, forged)
end

---@param perks? Perks
---@return number points For each unit that gets them.
local function perks_worth(perks)
  local stats, growths = perks and perks.stats or {}, perks and perks.growths or {}
  return list.sum(classes.STATS, function(stat)
    return (stats[stat] or 0) * (stat == "hp" and 2 or 6) + (growths[stat] or 0) * 0.4
  end)
end

---@type table<string, fun(side: Team, reward: any, target: any): number>
local WORTH = {
  ["core:gold"] = function(_, reward)
    return appraisal.gold(reward.amount)
  end,
  ["core:healing"] = function(side, reward)
    return FULL_HEALING * math.min(team.wounds(side), reward.percent / 100)
  end,
  ["core:wounds"] = function(_, reward)
    return -FULL_HEALING * reward.percent / 100
  end,
  ["emblem:goods"] = appraisal.goods,
  ["emblem:whetstone"] = function(side, reward, target)
    return appraisal.forging(side, target.unit, target.slot, inventory.record(reward.id).forges)
  end,
  ["emblem:ally"] = function(side, reward)
    return team.welcome(side, reward.unit)
  end,
  ["emblem:revival"] = function(side, _, unit)
    return team.welcome(side, unit)
  end,
  ["emblem:promotion"] = function(side, _, unit)
    return appraisal.promotion(side, unit)
  end,
  ["emblem:rewind"] = function()
    return REWIND
  end,
  ["emblem:blessing"] = function(_, reward)
    local effect = rl.get("emblem:blessing", reward.id).effect
    local perks = 2.5 * perks_worth(effect.lords) + 2 * perks_worth(effect.recruits)
    local gifts = 30 * #(effect.gifts or {}) + 20 * (effect.deploy or 0) + (effect.battle_gold or 0)
    return UNKNOWN_REWARD + perks + gifts + appraisal.gold(effect.gold or 0)
  end,
}

---@param side Team
---@param party Party
---@param reward Reward
---@return number? points Nil if it cannot be taken.
---@return integer? target The index of the one to whom it is worth that much.
function appraisal.reward(side, party, reward)
  local worth, targets = WORTH[reward.type], rewards.targets(party, reward)
  local check = rewards:get(reward.type).check
  local best, best_index = nil, nil
  for index = 1, targets and #targets or 1 do
    local target = targets and targets[index]
    if not (check and check(party, reward, target)) then
      local points = worth and worth(side, reward, target) or UNKNOWN_REWARD
      if not best or points > best then
        best, best_index = points, targets and index
      end
    end
  end
  return best, best_index
end

return appraisal
