-- One unit's best move and action, given what the others mean to do.
local aims = require("emblem.lib.bot.aims")
local attacks = require("emblem.lib.bot.attacks")
local danger = require("emblem.lib.bot.danger")
local movement = require("emblem.lib.movement")
local support = require("emblem.lib.bot.support")
local survey = require("emblem.lib.bot.survey")
local units = require("emblem.lib.units")
local weights = require("emblem.lib.bot.weights")

---@class Choice
---@field cell Cell
---@field slot integer The weapon that it leaves in hand.
---@field value number
---@field action? table A command without its unit. Nil to wait.
---@field victim? Unit
---@field blow? Blow
---@field is_answered? boolean
---@field should_kill? boolean The plan counts on this attack to finish its victim.

---The cells where a unit could stop, as parallel lists.
---@class Places
---@field cells Cell[]
---@field values number[] Of being there, whatever the enemy does.
---@field kinds number[] Cells of one kind are equally dangerous.
---@field idle number[] The values less the danger,
---@field slots integer[] with the best weapon in hand.

local CLOSE_RANKS = 2
local HOUSE_CALL = 4
local FOG_DEPTH = 6
local HALE = 0.85
local FAR = 60

local choices = {}

---@param plan Plan
---@param member Member
---@return table<Cell, Cell>
local function claimed_cells(plan, member)
  -- A cell that sends a unit elsewhere is not worth the trouble of planning for.
  local claimed = table.clone(movement.landings(plan.battle, member.unit))
  for _, other in ipairs(plan.members) do
    if other ~= member and other.choice then claimed[other.choice.cell] = other.choice.cell end
  end
  return claimed
end

---@param plan Plan
---@param member Member
---@param cell Cell
---@return number worth Of keeping the enemy off that cell, or of leaving it free for whoever can use it.
local function goal_value(plan, member, cell)
  if not plan.aims.is_guarding then return aims.can_finish(plan, member) and 0 or -weights.foe / 4 end
  for _, foe in ipairs(plan.foes) do
    if foe.threat[cell] then return weights.banner * 4 end
  end
  return plan.battle.data.fog and weights.banner or weights.foe / 4
end

---@param plan Plan
---@param member Member
---@return Cell? nurse Where a healer who has yet to act is.
---@return Cell? soother Where an ally whose aura heals will be.
local function carers_for(plan, member)
  local nurse, soother = nil, nil
  for _, other in ipairs(member.unit.hp < member.unit.max_hp * HALE and plan.members or {}) do
    if other.is_healer and other ~= member and not other.is_done then nurse = other.unit.cell end
    if other.soothes and other.choice then soother = other.choice.cell end
  end
  return nurse, soother
end

---@param plan Plan
---@param member Member
---@return Places
local function places_for(plan, member)
  local unit, aim, columns, rows = member.unit, plan.aims, plan.columns, plan.rows
  local distances, step = aims.heading(plan, member)
  local claimed, shunned = claimed_cells(plan, member), plan.advice.shunned
  local column, row = columns[aim.middle], rows[aim.middle]
  local wounds = (unit.max_hp - unit.hp) / unit.max_hp
  local rest = wounds > 0.1 and (unit.rests or 0) < 3 and weights.health / 100 or 0
  local straggling, cover = weights.straggling * aim.caution, weights.cover * aim.caution
  if plan.battle.data.fog then
    -- What cannot be seen is met together, in cover, with the wounded at the back.
    straggling, cover, step = straggling * 3, cover * 3, step * (1 - 2 * wounds * aim.caution)
  end
  local nurse, soother = carers_for(plan, member)
  local cells, values, unknown = {}, {}, aim.unknown
  for index, cell in ipairs(member.reach) do
    if index == 1 or not (plan.occupied[cell] or claimed[cell] or shunned[cell]) then
      local ground = plan.ground[cell]
      local apart = math.abs(columns[cell] - column) + math.abs(rows[cell] - row)
      local value = ground.avoid * cover + ground.heals * rest - (distances[cell] or FAR) * step
      if apart > CLOSE_RANKS then value = value - (apart - CLOSE_RANKS) * straggling end
      if nurse and survey.distance(plan, cell, nurse) <= HOUSE_CALL then value = value + wounds * weights.care end
      if soother and survey.distance(plan, cell, soother) == 1 then value = value + weights.aura end
      if unknown then value = value - math.max(0, FOG_DEPTH - (unknown[cell] or FOG_DEPTH)) * (member.fear or 0) end
      if table.find(aim.goals, cell) then value = value + goal_value(plan, member, cell) end
      cells[#cells + 1], values[#values + 1] = cell, value
    end
  end
  return { cells = cells, values = values, kinds = {}, idle = {}, slots = {} }
end

---@param plan Plan
---@param member Member
---@param cell Cell
---@return number kind The same for cells that are as dangerous as each other, and 0 for safe ones.
local function kind_of(plan, member, cell)
  local threats, hazard = 0, plan.advice.hazards[cell]
  for _, foe in ipairs(member.near) do
    threats = threats * 2 + (foe.threat[cell] and 1 or 0)
  end
  if hazard then return -cell end
  return threats > 0 and threats * plan.grounds + plan.ground_numbers[cell] or 0
end

---@param plan Plan
---@param member Member
---@param cell Cell
---@param can_equip boolean
---@return number cost
---@return integer slot
local function stand_guard(plan, member, cell, can_equip)
  local unit = member.unit
  local cost, slot = danger.at(plan, member, cell, unit.equipped, unit.hp), unit.equipped
  for index = 1, can_equip and #member.arms or 0 do
    local other = member.arms[index].slot
    local other_cost = other ~= unit.equipped and danger.at(plan, member, cell, other, unit.hp) or cost
    if other_cost < cost then
      cost, slot = other_cost, other
    end
  end
  return cost, slot
end

---@param plan Plan
---@param member Member
---@param manner? "hopeful"|"first" Counting on the others to thin the enemy out, or on nobody to go before it.
function choices.make(plan, member, manner)
  member.choice = nil
  attacks.tally(plan, plan.foes)
  for _, foe in ipairs(manner == "hopeful" and member.near or {}) do
    foe.alive = foe.alive * weights.hope
  end
  local can_act, places = units.can_act(member.unit), places_for(plan, member)
  ---@type Choice
  local best = { cell = member.unit.cell, slot = member.unit.equipped, value = -math.huge }
  local costs, slots = { [0] = 0 }, { [0] = member.unit.equipped }
  for index, cell in ipairs(places.cells) do
    local kind = kind_of(plan, member, cell)
    if not costs[kind] then
      costs[kind], slots[kind] = stand_guard(plan, member, cell, can_act)
    end
    local slot = slots[kind]
    places.kinds[index], places.idle[index], places.slots[index] = kind, places.values[index] - costs[kind], slot
    local value = places.idle[index] + (can_act and plan.advice.waits[cell] or 0)
    if value > best.value then
      best.value, best.cell, best.slot = value, cell, slot
    end
  end
  if can_act then
    for _, foe in ipairs(member.near) do
      if not foe.is_hidden then attacks.consider(plan, member, foe, places, best, manner == "first") end
    end
    support.consider(plan, member, places, best)
  end
  member.choice = best
end

return choices
