--!optimize 2
-- Weighs what a unit can do besides attacking: staves, items, dances, talk and the objective.
local aims = require("emblem.lib.bot.aims")
local danger = require("emblem.lib.bot.danger")
local effects = require("emblem.lib.effects")
local places = require("emblem.lib.bot.places")
local resolve = require("core.lib.params").resolve
local rl = require("riftloom")
local units = require("emblem.lib.units")
local weights = require("emblem.lib.bot.weights")

local support = {}

---@param found Places
---@param index integer
---@return number value Of standing there, less the danger.
local function idle(found, index)
  return found.values[index] - found.costs[found.kinds[index]]
end

---@param best Choice
---@param found Places
---@param index integer
---@param gain number
---@param action table
local function offer(best, found, index, gain, action)
  local value = idle(found, index) + gain
  if value <= best.value then return end
  best.value, best.cell, best.slot, best.action = value, found.cells[index], found.guards[found.kinds[index]], action
  best.victim, best.duel = false, false
end

---@param plan Plan
---@param found Places
---@param target Cell
---@param min integer
---@param max integer
---@return integer? index Of the best place at that range.
local function best_place(plan, found, target, min, max)
  local best, count, posts = nil, places.around(plan, target, min, max)
  for place = 1, count do
    if not best or idle(found, posts[place]) > idle(found, best) then best = posts[place] end
  end
  return best
end

---Helpers go last, so only another helper may not have moved yet.
---@param member Member
---@return Cell
local function whereabouts(member)
  local choice = member.choice --[[@as Choice]]
  local type = choice.action and choice.action.type
  return (type == "staff" or type == "skill") and member.unit.cell or choice.cell
end

---HP is worth more to a unit that has little.
---@param unit Unit
---@param amount number
---@return number
local function recovery(unit, amount)
  return amount / unit.max_hp * weights.health * (1.6 - unit.hp / unit.max_hp)
end

---@param plan Plan
---@param patient Member
---@param staff Staff
---@param healer Unit
---@return number
local function staff_gain(plan, patient, staff, healer)
  local unit, heals = patient.unit, staff.heals
  local choice = patient.choice --[[@as Choice]]
  if not staff.effect.can_target(plan.battle, healer, unit, staff.params) then return 0 end
  if not heals then return weights.dance end
  local amount = math.min(heals, unit.max_hp - unit.hp)
  local before = danger.at(plan, patient, choice.cell, choice.slot, unit.hp, 0, math.huge)
  local relief = before - danger.at(plan, patient, choice.cell, choice.slot, unit.hp + amount, 0, math.huge)
  return recovery(unit, amount) + math.max(0, relief) - weights.staff_use
end

---@param plan Plan
---@param member Member
---@param found Places
---@param best Choice
local function consider_staves(plan, member, found, best)
  local unit = member.unit
  for _, staff in ipairs(member.staves) do
    for _, patient in ipairs(plan.members) do
      if patient.choice and (patient.hp < patient.max_hp or patient.unit.statuses) then
        local index = best_place(plan, found, whereabouts(patient), staff.min, staff.max)
        local gain = index and staff_gain(plan, patient, staff, unit) or 0
        if index and gain > 0 and idle(found, index) + gain > best.value then
          offer(best, found, index, gain, { type = "staff", target = patient.unit.id, weapon = staff.slot })
        end
      end
    end
  end
end

---@param plan Plan
---@param member Member
---@param found Places
---@param best Choice
local function consider_items(plan, member, found, best)
  local unit = member.unit
  for slot, carried in ipairs(unit.items) do
    local item = rl.get("emblem:item", carried.id)
    if item.effect and item.effect.id == "emblem:restore" then
      local _, params = resolve(effects.items, item.effect)
      local amount, action = math.min(params.hp, unit.max_hp - unit.hp), { type = "item", slot = slot }
      local gain = recovery(unit, amount) - weights.item_use * (item.uses == 1 and 2 or 1) * plan.caution
      local costs, cells, values, kinds, healed =
        table.create(8), found.cells, found.values, found.kinds, unit.hp + amount
      costs[1] = 0
      for index = 1, #cells do
        local kind = kinds[index]
        if kind then
          costs[kind] = costs[kind] or danger.at(plan, member, cells[index], found.guards[kind], healed, 0, math.huge)
          local value = gain + values[index] - costs[kind]
          if value > best.value then offer(best, found, index, value - idle(found, index), action) end
        end
      end
    end
  end
end

---@param plan Plan
---@param member Member
---@param found Places
---@param best Choice
local function consider_dance(plan, member, found, best)
  local skill = member.dance
  for _, partner in ipairs(plan.members) do
    local index = partner.choice and not partner.dance and best_place(plan, found, partner.choice.cell, 1, 1)
    if skill and index then
      local action = { type = "skill", skill = skill.id, target = partner.unit.id }
      offer(best, found, index, weights.dance + partner.unit.level, action)
    end
  end
end

---@param plan Plan
---@param member Member
---@param found Places
---@param best Choice
local function consider_errands(plan, member, found, best)
  local can_talk = #plan.neutrals > 0 and units.class(member.unit).lord and not plan.refused.talk
  for _, neutral in ipairs(plan.neutrals) do
    local index = can_talk and best_place(plan, found, neutral.cell, 1, 1)
    if index then offer(best, found, index, weights.recruit, { type = "talk", target = neutral.id }) end
  end
  if not aims.can_finish(plan, member) then return end
  for _, goal in ipairs(plan.aims.goals) do
    local index = best_place(plan, found, goal, 0, 0)
    local worth = plan.aims.mending > 0 and #plan.foes == 0 and -weights.goal or weights.goal
    if index then offer(best, found, index, worth - idle(found, index), { type = "objective" }) end
  end
end

---@param plan Plan
---@param member Member
---@param found Places
---@param best Choice Changed to anything that is better.
function support.consider(plan, member, found, best)
  if #member.staves > 0 then consider_staves(plan, member, found, best) end
  if member.hp < member.max_hp * 0.75 then consider_items(plan, member, found, best) end
  if member.dance and #member.near > 0 then consider_dance(plan, member, found, best) end
  if #plan.neutrals + #plan.aims.goals > 0 then consider_errands(plan, member, found, best) end
end

return support
