--!optimize 2
-- The cells where one unit could stop, and what each is worth. They are worked out for one choice at a time, in lists
-- that are reused.
local aims = require("emblem.lib.bot.aims")
local danger = require("emblem.lib.bot.danger")
local survey = require("emblem.lib.bot.survey")
local weights = require("emblem.lib.bot.weights")

---Lists that run alongside a member's reach.
---@class Places
---@field cells Cell[]
---@field values number[] Of being there, whatever the enemy does.
---@field kinds (integer|false)[] Cells of one kind are equally dangerous. False where it cannot stop.
---@field costs number[] Not by place but by kind: the danger,
---@field guards integer[] with this weapon in hand, which is the best.

local CLOSE_RANKS = 2
local HOUSE_CALL = 4
local FOG_DEPTH = 6
local HALE = 0.85
local FAR = 60
local SAFE = 1
local SHUNNED = -1e9

local danger_at = danger.at

-- Scratch space. A mark tells a kind from the others.
local kinds, marks, costs, guards = {}, { 0 }, { 0 }, { 0 }
local cared_for, posts, ranges = {}, {}, {}
---@type Places
local found = { cells = {}, values = {}, kinds = kinds, costs = costs, guards = guards }

local places = {}

---@param plan Plan
---@param member Member
---@param cell Cell
---@return number worth Of keeping the enemy off that cell, or of leaving it free for whoever can use it.
local function goal_value(plan, member, cell)
  if not plan.aims.is_guarding then return aims.can_finish(plan, member) and 0 or -weights.foe / 4 end
  if bit32.btest(plan.threats[cell], plan.standing) then return weights.banner * 4 end
  return plan.battle.data.fog and weights.banner or weights.foe / 4
end

---@param plan Plan
---@param member Member
---@param reach Cell[]
---@return number[] values Whatever the enemy and the rest of the party do.
local function appraise(plan, member, reach)
  local aim, columns, rows, avoids = plan.aims, plan.columns, plan.rows, plan.avoids
  local distances, step = aims.heading(plan, member)
  local column, row, values = columns[aim.middle], rows[aim.middle], member.values
  local wounds = (member.max_hp - member.hp) / member.max_hp
  local straggling, cover = weights.straggling * plan.caution, weights.cover * plan.caution
  if plan.battle.data.fog then
    -- What cannot be seen is met together, in cover, with the wounded at the back.
    straggling, cover, step = straggling * 3, cover * 3, step * (1 - 2 * wounds * plan.caution)
  end
  for index = 1, #reach do
    local cell = reach[index]
    local apart = math.max(0, math.abs(columns[cell] - column) + math.abs(rows[cell] - row) - CLOSE_RANKS)
    values[index] = avoids[cell] * cover - (distances[cell] or FAR) * step - apart * straggling
  end
  for _, goal in ipairs(aim.goals) do
    local index = table.find(reach, goal)
    if index then values[index] = values[index] + goal_value(plan, member, goal) end
  end
  for index = 2, plan.advice.has_shunned and #reach or 0 do
    if plan.advice.shunned[reach[index]] then values[index] = SHUNNED end
  end
  local heals, unknown, fear = plan.heals, aim.unknown, member.fear
  for index = 1, wounds > 0.1 and (member.unit.rests or 0) < 3 and #reach or 0 do
    values[index] = values[index] + heals[reach[index]] * weights.health / 100
  end
  if not unknown then return values end
  for index = 1, #reach do
    values[index] = values[index] - math.max(0, FOG_DEPTH - (unknown[reach[index]] or FOG_DEPTH)) * fear
  end
  return values
end

---A wounded unit stays where a healer who has yet to act can come, and beside an ally whose aura heals.
---@param plan Plan
---@param member Member
---@param reach Cell[]
---@return number[] values
local function seek_care(plan, member, reach)
  local nurse, soother = nil, nil
  for _, other in ipairs(plan.members) do
    if other.is_healer and other ~= member and not other.is_done then nurse = other.unit.cell end
    if other.soothes and other.choice then soother = other.choice.cell end
  end
  if not (nurse or soother) then return member.values end
  local care, values, columns, rows =
    (1 - member.hp / member.max_hp) * weights.care, member.values, plan.columns, plan.rows
  local column, row = nurse and columns[nurse] or math.huge, nurse and rows[nurse] or math.huge
  for index = 1, #reach do
    local cell, value = reach[index], values[index]
    if math.abs(columns[cell] - column) + math.abs(rows[cell] - row) <= HOUSE_CALL then value = value + care end
    local is_soothed = soother
      and math.abs(columns[cell] - columns[soother]) + math.abs(rows[cell] - rows[soother]) == 1
    cared_for[index] = is_soothed and value + weights.aura or value
  end
  return cared_for
end

---@param plan Plan
---@param member Member
---@param cell Cell
---@return number cost
---@return integer slot
local function stand_guard(plan, member, cell)
  local held, arms, hp = member.unit.equipped, member.arms, member.hp
  local cost, slot = danger_at(plan, member, cell, held, hp, 0, math.huge), held
  for index = 1, member.can_act and #arms or 0 do
    local other = arms[index].slot
    local other_cost = other ~= held and danger_at(plan, member, cell, other, hp, 0, cost) or cost
    if other_cost < cost then
      cost, slot = other_cost, other
    end
  end
  return cost, slot
end

---@param plan Plan
---@return integer claim What `plan.claims` now holds for each cell that the party stands on or means to.
local function stake_claims(plan)
  local members, claims, claim = plan.members, plan.claims, plan.claim + 1
  plan.claim = claim
  for index = 1, #members do
    local member = members[index]
    local choice = member.choice
    claims[member.unit.cell] = claim
    if choice then claims[choice.cell] = claim end
  end
  return claim
end

---@param plan Plan
---@param member Member
---@return Places places Good until the next call.
---@return integer best The index of the best to wait on,
---@return number value and its worth.
function places.find(plan, member)
  if not member.reach then appraise(plan, member, survey.find_reach(plan, member)) end
  local reach = member.reach --[[@as Cell[] ]]
  local values = member.hp < member.max_hp * HALE and seek_care(plan, member, reach) or member.values
  local claim, claims, indices, advice = stake_claims(plan), plan.claims, plan.indices, plan.advice
  local threats, living, covers = plan.threats, plan.living, plan.covers
  local hazards, waits = plan.hazards, advice.has_waits and member.can_act and advice.waits
  local known, best, best_value, kind_of = SAFE, 1, -math.huge, kinds
  claims[reach[1]], guards[SAFE] = 0, member.unit.equipped
  for index = 1, #reach do
    local cell, kind = reach[index], false ---@type Cell, any
    if claims[cell] ~= claim then
      local value, mark, is_hazard = values[index], bit32.band(threats[cell], living), hazards and hazards[cell]
      indices[cell], kind = index, SAFE
      if mark > 0 or is_hazard then
        local known_marks = marks
        mark, kind = is_hazard and -cell or mark + covers[cell], known
        while kind > SAFE and known_marks[kind] ~= mark do
          kind = kind - 1
        end
        if kind == SAFE then
          known, kind = known + 1, known + 1
          marks[kind], costs[kind], guards[kind] = mark, stand_guard(plan, member, cell)
        end
        value = value - costs[kind]
      end
      if waits then value = value + (waits[cell] or 0) end
      if value > best_value then
        best, best_value = index, value
      end
    end
    kind_of[index] = kind
  end
  found.cells, found.values = reach, values
  return found, best, best_value
end

---The places, of those last found, that are at a range from a cell.
---@param plan Plan
---@param target Cell
---@param min integer
---@param max integer
---@return integer count
---@return integer[] indices Good until the next call,
---@return integer[] distances as are these.
function places.around(plan, target, min, max)
  local indices, cells, kind_of, width, count = plan.indices, found.cells, kinds, plan.width, 0
  local column, row = plan.columns[target], plan.rows[target]
  for down = math.max(-max, 1 - row), math.min(max, plan.height - row) do
    local middle, rise = target + down * width, math.abs(down)
    for cell = middle + math.max(rise - max, 1 - column), middle + math.min(max - rise, width - column) do
      local range = rise + math.abs(cell - middle)
      local index = range >= min and indices[cell]
      if index and cells[index] == cell and kind_of[index] then
        count = count + 1
        posts[count], ranges[count] = index, range
      end
    end
  end
  return count, posts, ranges
end

return places
