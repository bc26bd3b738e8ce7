-- Rolls the records of `core:loot_table`.
local list = require("core.lib.list")
local params = require("core.lib.params")
local rewards = require("core.lib.rewards")
local rl = require("riftloom")

local loot = {}

---@class LootOptions
---@field weights? table<string, number> Added to the weights of the entries with these ids.
---@field context? any Handed to each reward type's `roll`.
---@field dice? Dice

---@class LootRoll
---@field dice Dice
---@field taken table<string, boolean> The ids of the rewards rolled so far.
---@field context any

---@param party Party
---@param entry any
---@param roll LootRoll
---@return Reward?
local function roll_entry(party, entry, roll)
  local reward_type = rewards:get(entry.reward)
  local values = params.merge(reward_type.params, entry.params)
  local reward
  if reward_type.roll then
    reward = reward_type.roll(party, values, roll)
  else
    reward = rl.copy(values)
  end
  if not reward or roll.taken[reward.id or ""] then return nil end
  reward.type = reward.type or entry.reward
  return reward
end

---Guaranteed entries come first, even past `count`. There are fewer rewards if the table runs dry.
---@param party Party
---@param table_id string
---@param count integer
---@param options? LootOptions
---@return Reward[]
function loot.roll(party, table_id, count, options)
  options = options or {}
  local entries, shifts = rl.get("core:loot_table", table_id).entries, options.weights or {}
  local roll = { dice = options.dice or party.game:dice("core:loot"), taken = {}, context = options.context or {} }
  local rolled, drawn, dry = {}, {}, {}

  local function draw(entry)
    local reward = roll_entry(party, entry, roll)
    drawn[entry.id] = (drawn[entry.id] or 0) + 1
    dry[entry.id] = not reward or drawn[entry.id] == entry.most
    if not reward then return end
    if reward.id then roll.taken[reward.id] = true end
    rolled[#rolled + 1] = reward
  end

  local function weight(entry)
    return dry[entry.id] and 0 or math.max(0, entry.weight + (shifts[entry.id] or 0))
  end

  for _, entry in ipairs(entries) do
    for _ = 1, entry.guaranteed do
      draw(entry)
    end
  end
  while #rolled < count do
    local entry = roll.dice:weighted(entries, weight)
    if not entry then break end
    draw(entry)
  end
  return rolled
end

rl.check("core:loot_table", function(record)
  local seen = {}
  for _, entry in ipairs(record.entries) do
    if list.contains(seen, entry.id) then return string.format("two entries have the id `%s`", entry.id), "entries" end
    seen[#seen + 1] = entry.id
  end
  return nil
end)

return loot
