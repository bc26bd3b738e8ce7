-- How the skilled bot travels, buys and chooses. Every worth is in gold.
local armies = require("tinker.lib.run.armies")
local attacks = require("tinker.lib.attacks")
local chores = require("tinker.lib.bot.chores")
local list = require("core.lib.list")
local maps = require("core.lib.maps")
local rewards = require("core.lib.rewards")
local rl = require("riftloom")
local squads = require("tinker.lib.squads")

local GOLD_PER_HP, GOLD_PER_MANA, COMMANDER_FUND = 3, 9, 1000
local SQUADS_BY_ACT, SPELLS_BY_ACT, UNITS_PER_SQUAD = { 3, 4, 5 }, { 4, 6, 8 }, 6
local EVENT_CHOICES = { "take_in", "hire", "grab", "protection", "cache", "share", "draw", "box", "decline", "pass" }

local strategy = {}

---@param army Army
---@return integer
local function missing_hp(army)
  return list.sum(armies.units(army), function(unit)
    return unit.max_hp - unit.hp
  end)
end

---@param army Army
---@param targets integer[]
---@return integer
local function for_act(army, targets)
  return targets[math.min(#targets, (select(2, armies.act_of(army.floor))))]
end

---@param army Army
---@param id string
---@return number
local function unit_worth(army, id)
  local type, members = rl.get("tinker:unit", id), armies.units(army)
  local room = list.sum(army.squads, squads.capacity) - #members
  if room <= 0 then return 0 end
  local tanks = #list.filter(members, function(unit)
    return rl.get("tinker:unit", unit.type).role == "tank"
  end)
  local worth = 60 + 70 * type.range + (attacks:get(type.attack).magical and 10 * type.attributes.mag or 0)
  if type.role == "tank" then worth = tanks < #army.squads * 1.5 and 380 or 170 end
  return worth * (#members < #army.squads * UNITS_PER_SQUAD and 1.5 or 1)
end

---@type table<string, fun(army: Army, reward: Reward): number>
local WORTH = {
  ["tinker:unit"] = function(army, reward)
    return unit_worth(army, reward.id)
  end,
  ["tinker:commander"] = function(army)
    return #army.squads < for_act(army, SQUADS_BY_ACT) and 2600 or 0
  end,
  ["tinker:promotion"] = function(army)
    return #army.squads < for_act(army, SQUADS_BY_ACT) and 2600 or 0
  end,
  ["tinker:artifact"] = function(_, reward)
    local artifact = rl.get("tinker:artifact", reward.id)
    local bonus = artifact.bonus or {}
    return artifact.major and artifact.price * 0.9
      or 150 + 500 * (bonus.range or 0) + 350 * (bonus.move or 0) + 90 * ((bonus.wpn or 0) + (bonus.arm or 0))
  end,
  ["tinker:spell"] = function(army, reward)
    local spell = rl.get("tinker:spell", reward.id)
    return (#army.spells < for_act(army, SPELLS_BY_ACT) and 250 or 0) + (spell.damage or 0) * (spell.shape and 8 or 3)
  end,
  ["tinker:goods"] = function(army, reward)
    local goods = rl.get("tinker:goods", reward.id)
    local is_last = army.floor >= armies.last_floor()
    return chores.benefit(army, goods) * (goods.mana and GOLD_PER_MANA or GOLD_PER_HP) * (is_last and 2 or 1)
  end,
  ["tinker:recovery"] = function(army, reward)
    return missing_hp(army) * reward.percent / 100 * GOLD_PER_HP
  end,
  ["tinker:reorganisation"] = function(army)
    return unit_worth(army, "tinker:crossbowman") / 2
  end,
}

---@param army Army
---@param reward Reward
---@return number
local function worth(army, reward)
  return WORTH[reward.type] and WORTH[reward.type](army, reward) or 100
end

---@param army Army
---@param node MapNode
---@return number
local function node_worth(army, node)
  local wants_squad = #army.squads < for_act(army, SQUADS_BY_ACT)
  local worths = {
    ["tinker:recruitment"] = wants_squad and 2000 or 0,
    ["tinker:shop"] = math.min(army.gold, 900),
    ["tinker:rest"] = 150 + missing_hp(army),
    ["tinker:treasure"] = 300,
    ["tinker:event"] = 220,
    ["tinker:battle"] = 120 - missing_hp(army),
    ["tinker:elite"] = -300 - missing_hp(army),
  }
  return worths[node.type] or 0
end

---@param party Party
---@param data MapData
---@return Command
strategy["core:map"] = function(party, data)
  local army, ahead, map = armies.of(party.game), {}, data.map
  local function value(id)
    return ahead[id]
  end
  for id = #map.nodes, 1, -1 do
    ahead[id] = node_worth(army, map.nodes[id]) + (select(2, list.best(map.nodes[id].next, value)) or 0)
  end
  local here = map.nodes[data.path[#data.path] or 0]
  return { type = "travel", node = (list.best(here and here.next or map.layers[1], value)) }
end

---Gold to keep for a commander that the map shows ahead, or that the second act is bound to offer.
---@param party Party
---@return integer
local function savings(party)
  local army, _, data = armies.of(party.game), party.game:scene("core:map")
  if #army.squads >= SQUADS_BY_ACT[1] then return 0 end
  local ahead = maps.ahead(data.map, data.path[#data.path])
  local is_in_sight = list.find(data.map.nodes, function(node)
    return ahead[node.id] and node.type == "tinker:recruitment"
  end)
  local can_spare = #armies.units(army) >= #army.squads * 4
  return can_spare and (is_in_sight or party:stage() > 1) and COMMANDER_FUND or 0
end

---@param party Party
---@param data ShopData
---@return Command
strategy["core:shop"] = function(party, data)
  local army, options = armies.of(party.game), {}
  local purse = army.gold - (data.limit and 0 or savings(party))
  for index, offer in ipairs(data.offers) do
    local ratio = not offer.sold and offer.price <= purse and worth(army, offer.reward) / math.max(1, offer.price)
    if ratio and ratio >= 1 then
      local command = { type = "buy", index = index, target = rewards.first_target(party, offer.reward) }
      if not party.game:check(command) then options[#options + 1] = { command = command, ratio = ratio } end
    end
  end
  local best = list.best(options, function(option)
    return option.ratio
  end)
  return best and best.command or { type = "leave" }
end

---@param party Party
---@param data ChoiceData
---@return Command
strategy["core:choice"] = function(party, data)
  return list.best(party.game:legal("take"), function(command)
    return worth(armies.of(party.game), data.rewards[command.index])
  end) or { type = "skip" }
end

---@param party Party
---@return Command
strategy["core:event"] = function(party)
  return list.best(party.game:legal("choose"), function(command)
    return -(list.index_of(EVENT_CHOICES, command.choice) or #EVENT_CHOICES + 1)
  end) or { type = "leave" }
end

return strategy
