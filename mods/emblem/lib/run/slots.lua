-- The profile: three save slots, each with its currencies, upgrades and unlocks.
local list = require("core.lib.list")
local rl = require("riftloom")
local state = require("emblem.lib.run.state")

local slots = {}

slots.NAMES = { "1", "2", "3" }

---@class Slot
---@field valor integer
---@field supply integer
---@field ranks table<string, integer> By upgrade.
---@field skills table<string, string[]> The starting skills of each lord.
---@field wins table<string, integer> By difficulty.
---@field acts_won table<string, boolean>
---@field runs integer
---@field news string[] Difficulties whose unlocking has not been announced.
---@field difficulty? string The one last picked.

---@return Slot
function slots.blank()
  return { valor = 0, supply = 0, ranks = {}, skills = {}, wins = {}, acts_won = {}, runs = 0, news = {} }
end

---@param profile table
---@return string
function slots.current(profile)
  return profile.slot or slots.NAMES[1]
end

---For looking at: an unused slot is not stored.
---@param profile table
---@param name? string The current one by default.
---@return Slot
function slots.read(profile, name)
  return profile.slots and profile.slots[name or slots.current(profile)] or slots.blank()
end

---@param profile table
---@param name? string
---@return Slot
function slots.write(profile, name)
  name = name or slots.current(profile)
  profile.slots = profile.slots or {}
  profile.slots[name] = profile.slots[name] or slots.blank()
  return profile.slots[name]
end

---@param slot Slot
---@param difficulty any
---@return boolean
function slots.is_open(slot, difficulty)
  return not difficulty.unlocked_by or slot.wins[difficulty.unlocked_by] ~= nil
end

---@param slot Slot
---@return any difficulty
function slots.difficulty(slot)
  local picked = rl.records("emblem:difficulty")[slot.difficulty or ""]
  return picked and slots.is_open(slot, picked) and picked or rl.get("emblem:difficulty", "emblem:normal")
end

---@param slot Slot
---@param upgrade any
---@return Refusal?
---@return table<string, Plain>?
function slots.check_buy(slot, upgrade)
  local rank, needed = upgrade.ranks[(slot.ranks[upgrade.id] or 0) + 1], upgrade.needs_upgrade
  if not rank then return "emblem:home.top_rank" end
  if upgrade.needs_act and not slot.acts_won[upgrade.needs_act] then
    return "emblem:home.needs_act", { act = rl.get("emblem:act", upgrade.needs_act).name }
  end
  if needed and (slot.ranks[needed.id] or 0) < needed.rank then
    return "emblem:home.needs_upgrade", { upgrade = rl.get("emblem:upgrade", needed.id).name, rank = needed.rank }
  end
  local currency = rl.get("emblem:shelf", upgrade.shelf).currency
  if slot[currency] < rank.cost then return "emblem:home.needs_" .. currency, { cost = rank.cost } end
  return nil
end

---A new skill goes at once to each lord with room for it.
---@param slot Slot
---@param upgrade any
function slots.buy(slot, upgrade)
  local rank, currency = (slot.ranks[upgrade.id] or 0) + 1, rl.get("emblem:shelf", upgrade.shelf).currency
  slot.ranks[upgrade.id], slot[currency] = rank, slot[currency] - upgrade.ranks[rank].cost
  local skill = upgrade.ranks[rank].effect.skill
  for _, lord in ipairs(skill and state.economy.lords or {}) do
    if not slots.check_skill(slot, lord.unit, skill) then slots.toggle_skill(slot, lord.unit, skill) end
  end
end

---@param slot Slot
---@return string[] skills Those that upgrades have unlocked.
function slots.skills(slot)
  return list.map(rl.list("emblem:upgrade"), function(upgrade)
    local rank = upgrade.ranks[slot.ranks[upgrade.id] or 0]
    return rank and rank.effect.skill
  end)
end

---@param slot Slot
---@param lord string
---@param skill string
---@return Refusal?
---@return table<string, Plain>?
function slots.check_skill(slot, lord, skill)
  local starts = list.find(state.economy.lords, function(starter)
    return starter.unit == lord
  end)
  if not starts or not list.contains(slots.skills(slot), skill) then return "core:no_such_choice" end
  local chosen, limit = slots.chosen_skills(slot, lord), state.economy.starting_skills
  if #chosen >= limit and not list.contains(chosen, skill) then return "emblem:home.skills_full", { count = limit } end
  return nil
end

---Leaves out, without forgetting them, the skills of mods that are not loaded.
---@param slot Slot
---@param lord string
---@return string[]
function slots.chosen_skills(slot, lord)
  local unlocked = list.to_set(slots.skills(slot))
  local chosen = list.filter(slot.skills[lord] or {}, function(skill)
    return unlocked[skill]
  end)
  return { table.unpack(chosen, 1, math.min(#chosen, state.economy.starting_skills)) }
end

---@param slot Slot
---@param lord string
---@param skill string
function slots.toggle_skill(slot, lord, skill)
  slot.skills[lord] = slot.skills[lord] or {}
  if not list.remove(slot.skills[lord], skill) then table.insert(slot.skills[lord], skill) end
end

---Adds a finished run to its slot.
---@param profile table
---@param result? RunResult A scenario has none.
---@param setup Setup
function slots.settle(profile, result, setup)
  if not (result and result.currency) then return end
  local slot = slots.write(profile, setup.slot)
  slot.runs, slot.valor, slot.supply = slot.runs + 1, slot.valor + result.currency, slot.supply + result.currency
  for _, act in ipairs(result.acts_won) do
    slot.acts_won[act] = true
  end
  if result.outcome ~= "victory" then return end
  for _, difficulty in ipairs(rl.list("emblem:difficulty")) do
    if difficulty.unlocked_by == result.difficulty and not slots.is_open(slot, difficulty) then
      table.insert(slot.news, difficulty.id)
    end
  end
  slot.wins[result.difficulty] = (slot.wins[result.difficulty] or 0) + 1
end

return slots
