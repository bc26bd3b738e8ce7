-- One unit's best move and action, given what the others mean to do.
local aims = require("emblem.lib.bot.aims")
local attacks = require("emblem.lib.bot.attacks")
local danger = require("emblem.lib.bot.danger")
local support = require("emblem.lib.bot.support")
local survey = require("emblem.lib.bot.survey")
local weights = require("emblem.lib.bot.weights")

---@class Choice
---@field cell Cell
---@field slot integer The weapon that it leaves in hand.
---@field value number
---@field action table|false A command without its unit, unless it attacks or waits.
---@field victim Unit|false
---@field blow Blow|false
---@field is_answered boolean
---@field should_kill boolean The plan counts on this attack to finish its victim.

---The cells where a unit could stop, its own first, as parallel lists.
---@class Places
---@field count integer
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

-- Scratch space, for one choice at a time.
---@type Places
local places = { count = 0, cells = {}, values = {}, kinds = {}, idle = {}, slots = {} }
local costs, guards = {}, {}

local choices = {}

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
  for _, other in ipairs(plan.members) do
    if other.is_healer and other ~= member and not other.is_done then nurse = other.unit.cell end
    if other.soothes and other.choice then soother = other.choice.cell end
  end
  return nurse, soother
end

---@param plan Plan
---@param member Member
---@return number[] values Of each cell of its reach, whatever the enemy and the rest of the party do.
local function appraise_reach(plan, member)
  local aim, columns, rows, avoids, heals = plan.aims, plan.columns, plan.rows, plan.avoids, plan.heals
  local distances, step = aims.heading(plan, member)
  local column, row, unknown, fear = columns[aim.middle], rows[aim.middle], aim.unknown, member.fear
  local wounds = (member.max_hp - member.hp) / member.max_hp
  local rest = wounds > 0.1 and (member.unit.rests or 0) < 3 and weights.health / 100 or 0
  local straggling, cover = weights.straggling * aim.caution, weights.cover * aim.caution
  if plan.battle.data.fog then
    -- What cannot be seen is met together, in cover, with the wounded at the back.
    straggling, cover, step = straggling * 3, cover * 3, step * (1 - 2 * wounds * aim.caution)
  end
  local reach = member.reach --[[@as Cell[] ]]
  local values = table.create(#reach)
  for index = 1, #reach do
    local cell = reach[index]
    local apart = math.abs(columns[cell] - column) + math.abs(rows[cell] - row)
    local value = avoids[cell] * cover + heals[cell] * rest - (distances[cell] or FAR) * step
    if apart > CLOSE_RANKS then value = value - (apart - CLOSE_RANKS) * straggling end
    if unknown then value = value - math.max(0, FOG_DEPTH - (unknown[cell] or FOG_DEPTH)) * fear end
    values[index] = value
  end
  return values
end

---Fills in the `cells` and `values` of the places.
---@param plan Plan
---@param member Member
local function find_places(plan, member)
  local closed, claims, claim = plan.closed, plan.claims, plan.claim + 1
  plan.claim, member.values = claim, member.values or appraise_reach(plan, member)
  for _, other in ipairs(plan.members) do
    if other.choice then claims[other.choice.cell] = claim end
  end
  local nurse, soother = nil, nil
  if member.hp < member.max_hp * HALE then
    nurse, soother = carers_for(plan, member)
  end
  local reach = member.reach --[[@as Cell[] ]]
  local worth = member.values --[[@as number[] ]]
  local cells, values, is_goal, count = places.cells, places.values, plan.aims.is_goal, 0
  for index = 1, #reach do
    local cell, value = reach[index], worth[index]
    if index == 1 or not (closed[cell] or claims[cell] == claim) then
      if nurse and survey.distance(plan, cell, nurse) <= HOUSE_CALL then
        value = value + (1 - member.hp / member.max_hp) * weights.care
      end
      if soother and survey.distance(plan, cell, soother) == 1 then value = value + weights.aura end
      if is_goal[cell] then value = value + goal_value(plan, member, cell) end
      count = count + 1
      cells[count], values[count] = cell, value
    end
  end
  places.count = count
end

---Fills in the `kinds` of the places. Safe cells are of kind 0.
---@param plan Plan
---@param member Member
local function sort_places(plan, member)
  local cells, kinds, count = places.cells, places.kinds, places.count
  for index = 1, count do
    kinds[index] = 0
  end
  local bit = plan.grounds
  for _, foe in ipairs(member.near) do
    local threat = foe.threat
    for index = 1, foe.alive > 0.005 and count or 0 do
      if threat[cells[index]] then kinds[index] = kinds[index] + bit end
    end
    bit = bit * 2
  end
  local hazards, grounds = plan.advice.hazards, plan.ground_numbers
  for index = 1, count do
    local cell, kind = cells[index], kinds[index]
    kinds[index] = hazards[cell] and -cell or kind > 0 and kind + grounds[cell] or 0
  end
end

---@param plan Plan
---@param member Member
---@param cell Cell
---@param can_equip boolean
---@return number cost
---@return integer slot
local function stand_guard(plan, member, cell, can_equip)
  local held, arms = member.unit.equipped, member.arms
  local cost, slot = danger.at(plan, member, cell, held, member.hp, 0), held
  for index = 1, can_equip and #arms or 0 do
    local other = arms[index].slot
    local other_cost = other ~= held and danger.at(plan, member, cell, other, member.hp, 0) or cost
    if other_cost < cost then
      cost, slot = other_cost, other
    end
  end
  return cost, slot
end

---Fills in the `idle` and `slots` of the places.
---@param plan Plan
---@param member Member
---@param can_act boolean
---@return Choice best The best way to do nothing.
local function best_wait(plan, member, can_act)
  local cells, values, kinds, idle, slots = places.cells, places.values, places.kinds, places.idle, places.slots
  local waits, held, best, best_value = plan.advice.waits, member.unit.equipped, 1, -math.huge
  table.clear(costs)
  table.clear(guards)
  for index = 1, places.count do
    local cell, kind, value, slot = cells[index], kinds[index], values[index], held
    if kind ~= 0 then
      local cost = costs[kind]
      if cost then
        slot = slots[guards[kind]]
      else
        cost, slot = stand_guard(plan, member, cell, can_act)
        costs[kind], guards[kind] = cost, index
      end
      value = value - cost
    end
    idle[index], slots[index] = value, slot
    value = value + (can_act and waits[cell] or 0)
    if value > best_value then
      best, best_value = index, value
    end
  end
  return survey.new_choice(cells[best], slots[best], best_value)
end

---@param plan Plan
---@param member Member
---@param manner? "hopeful"|"first" Counting on the others to thin the enemy out, or on nobody to go before it.
function choices.make(plan, member, manner)
  local before = member.choice
  if before and member.made_at == plan.version and not (manner == "first" and member.leans) then return end
  member.choice, member.leans = false, false
  attacks.tally(plan)
  if manner == "hopeful" then
    for _, foe in ipairs(member.near) do
      foe.alive = foe.alive * weights.hope
    end
  end
  find_places(plan, member)
  sort_places(plan, member)
  local best = best_wait(plan, member, member.can_act)
  if member.can_act then
    for _, foe in ipairs(member.near) do
      if foe.is_attacked then member.leans = true end
      if not foe.is_hidden then attacks.consider(plan, member, foe, places, best, manner == "first") end
    end
    support.consider(plan, member, places, best)
  end
  local is_same = before and before.cell == best.cell and before.slot == best.slot and before.victim == best.victim
  if not is_same then plan.version = plan.version + 1 end
  member.choice, member.made_at = best, manner == "hopeful" and #member.near > 0 and 0 or plan.version
end

return choices
