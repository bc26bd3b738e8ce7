--!optimize 2
-- Turns the objective into where each unit is wanted and what each foe is worth, and wears caution down in a deadlock.
local grid = require("riftloom.grid")
local phases = require("emblem.lib.phases")
local rating = require("emblem.lib.bot.run.rating")
local rl = require("riftloom")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")
local weights = require("emblem.lib.bot.weights")

---@class Aims
---@field objective Objective
---@field goals Cell[] The cells that the objective is about.
---@field is_timed boolean Time wins it.
---@field is_guarding boolean The goals must be kept from the enemy.
---@field haste number From 1 up.
---@field mending number The worth of the healing that ending the battle now would forgo.
---@field unknown? table<Cell, integer> In fog: the steps to the nearest cell that has not been seen.
---@field middle Cell
---@field quarry Cell[] Where the fighting is, or may be.
---@field recruits Cell[]
---@field fields Field[] Those in use, and past `fields_used` some to use again.
---@field fields_used integer
---@field last_seen table<Cell, integer> In fog: the turn in which each cell was last in sight.
---@field looked_from table<Cell, integer> The same, for when the party last stood there.
---@field progress {turn: integer, kills: integer, lowest: table<integer, integer>}

---Walking distances.
---@class Field
---@field goals Cell[]
---@field move_type string
---@field distances table<Cell, integer>

local RECRUITING_TURNS = 14
local AMBUSH_TURNS = 6
local JAMMED = 40
local SCRATCH = 0.2

-- Scratch space.
local sight, in_sight = { type = "diamond", radius = 0 }, {}

local aims = {}

---Progress is a kill, or a foe brought lower than it has been.
---@param plan Plan
---@return integer turns Since the last progress.
local function idle_turns(plan)
  local progress, kills = plan.aims.progress, #plan.battle.data.kills
  if kills > progress.kills then
    progress.turn, progress.kills = plan.turn, kills
  end
  for _, foe in ipairs(plan.foes) do
    local unit = foe.unit
    if not foe.is_hidden and unit.hp < (progress.lowest[unit.id] or unit.max_hp) then
      progress.turn, progress.lowest[unit.id] = plan.turn, unit.hp
    end
  end
  return plan.turn - progress.turn
end

---@param plan Plan
---@return boolean has_learned Whether a cell was seen for the first time.
local function note_sight(plan)
  local map, last_seen, turn, has_learned = plan.battle.data.map, plan.aims.last_seen, plan.turn, false
  for _, member in ipairs(plan.members) do
    local from = member.unit.cell
    if plan.aims.looked_from[from] ~= turn then
      plan.aims.looked_from[from], sight.radius = turn, rl.get("emblem:move_type", member.move_type).sight
      for _, cell in ipairs(grid.area(map, from, sight, in_sight)) do
        has_learned, last_seen[cell] = has_learned or not last_seen[cell], turn
      end
    end
  end
  return has_learned
end

---@param plan Plan
---@return Cell[] cells Those that have been out of sight the longest.
local function unexplored(plan)
  local last_seen, oldest, cells = plan.aims.last_seen, math.huge, {}
  for cell = 1, #plan.tiles do
    local turn = last_seen[cell] or 0
    if turn < oldest and terrain.cost("emblem:infantry", plan.tiles[cell]) then
      oldest, cells = turn, { cell }
    elseif turn == oldest then
      cells[#cells + 1] = cell
    end
  end
  return cells
end

---@param plan Plan
---@return Cell
local function middle_of(plan)
  local column, row = 0, 0
  for _, member in ipairs(plan.members) do
    column, row = column + plan.columns[member.unit.cell], row + plan.rows[member.unit.cell]
  end
  return (math.round(row / #plan.members) - 1) * plan.battle.data.map.width + math.round(column / #plan.members)
end

---@param plan Plan
local function appraise_foes(plan)
  local boss = plan.aims.objective.id == "emblem:defeat_boss" and weights.decisive_boss or weights.boss
  for _, foe in ipairs(plan.foes) do
    local usual = foe.is_boss and boss or foe.is_object and 0 or weights.foe
    foe.worth = plan.advice.targets[foe.unit.id] or usual
  end
end

---@param plan Plan
---@return Cell[]
local function find_quarry(plan)
  local aim, quarry = plan.aims, {}
  if aim.is_timed then return aim.goals end
  for _, foe in ipairs(plan.foes) do
    if foe.worth > 0 then quarry[#quarry + 1] = foe.cell end
  end
  if #quarry == 0 then return #aim.goals > 0 and aim.goals or unexplored(plan) end
  if not plan.advice.has_waits then return quarry end
  for cell, worth in pairs(plan.advice.waits) do
    if worth >= weights.foe then quarry[#quarry + 1] = cell end
  end
  return quarry
end

---Wounds last into the next battle, and a staff's uses do not.
---@param plan Plan
---@return number
local function mending(plan)
  local wounds, has_cure = 0, false
  for _, member in ipairs(plan.members) do
    local missing = 1 - member.unit.hp / member.unit.max_hp
    if missing > SCRATCH and not member.is_healer then wounds = wounds + missing end
    has_cure = has_cure or member.is_healer or false
  end
  return has_cure and plan.caution == 1 and wounds * weights.mending or 0
end

---@param plan Plan
---@return integer
local function best_level(plan)
  local best = 1
  for _, member in ipairs(plan.members) do
    best = math.max(best, member.unit.level)
  end
  return best
end

---@param plan Plan
---@return table<Cell, integer>? steps To the nearest cell ahead of the party that has not been seen.
local function find_unknown(plan)
  if plan.turn > AMBUSH_TURNS then return nil end
  local last_seen, columns, unseen = plan.aims.last_seen, plan.columns, table.create(#plan.tiles)
  local middle = columns[plan.aims.middle]
  for cell = 1, #plan.tiles do
    if not last_seen[cell] and columns[cell] >= middle then table.insert(unseen, cell) end
  end
  if #unseen == 0 then return nil end
  return terrain.grid(plan.battle.data.map, "emblem:infantry"):distances({ to = unseen }, plan.aims.unknown)
end

---Enemies come out of the part of the map that has not been seen, and the frail should meet them last.
---@param plan Plan
local function fear_the_fog(plan)
  local aim = plan.aims
  if note_sight(plan) or plan.turn > AMBUSH_TURNS then aim.unknown = find_unknown(plan) end
  local source = plan.battle.data.source
  local attack = rating.yardstick(source and source.levels[2] or best_level(plan)).attack
  for _, member in ipairs(plan.members) do
    local blows = member.unit.hp / math.max(1, attack - member.def)
    member.fear = weights.fog * plan.caution * math.min(4, (2 / blows) ^ 2)
  end
end

---@param plan Plan
---@return table aims Those that last the whole battle.
local function begin(plan)
  local objective, params = phases.objective(plan.battle)
  return {
    objective = objective,
    goals = objective.goal and terrain.tagged(plan.battle, objective.goal) or {},
    is_timed = params.turns ~= nil,
    is_guarding = objective.goal ~= nil and not objective.apply,
    fields = {},
    looked_from = table.create(#plan.tiles),
    last_seen = table.create(#plan.tiles),
    progress = { turn = 1, kills = 0, lowest = {} },
  }
end

---@param plan Plan
function aims.update(plan)
  plan.aims = plan.aims or begin(plan)
  local aim = plan.aims
  local overdue = math.max(0, idle_turns(plan) - weights.patience) + math.max(0, plan.turn - weights.long_battle) / 4
  if aim.is_timed then overdue = 0 end
  plan.caution, aim.haste = 1 / (1 + overdue * overdue / 12), 1 + overdue
  appraise_foes(plan)
  aim.middle, aim.mending = middle_of(plan), mending(plan)
  if plan.battle.data.fog then fear_the_fog(plan) end
  aim.quarry, aim.recruits, aim.fields_used = find_quarry(plan), {}, 0
  for index, neutral in ipairs(plan.turn <= RECRUITING_TURNS and not plan.refused.talk and plan.neutrals or {}) do
    aim.recruits[index] = neutral.cell
  end
end

---@param plan Plan
---@param member Member
---@return boolean
function aims.can_finish(plan, member)
  local objective = plan.aims.objective
  return objective.apply ~= nil and not (objective.check and objective.check(plan.battle, member.unit))
end

---@param plan Plan
---@param goals Cell[]
---@param move_type string
---@return table<Cell, integer>
local function distances_to(plan, goals, move_type)
  local aim = plan.aims
  for index = 1, aim.fields_used do
    local field = aim.fields[index]
    if field.goals == goals and field.move_type == move_type then return field.distances end
  end
  local field = aim.fields[aim.fields_used + 1] or { distances = table.create(#plan.tiles) }
  terrain.grid(plan.battle.data.map, move_type):distances({ to = goals }, field.distances)
  aim.fields_used, field.goals, field.move_type = aim.fields_used + 1, goals, move_type
  aim.fields[aim.fields_used] = field
  return field.distances
end

---@param plan Plan
---@param member Member
---@return table<Cell, integer> distances To where it is wanted.
---@return number worth Of each step.
function aims.heading(plan, member)
  local aim = plan.aims
  local goals, worth = aim.quarry, weights.step
  if #aim.recruits > 0 and units.class(member.unit).lord then
    goals, worth = aim.recruits, weights.urgent_step
  elseif aim.objective.apply and aims.can_finish(plan, member) then
    goals, worth = aim.goals, weights.urgent_step
  elseif aim.is_guarding then
    worth = weights.urgent_step / 2
  elseif member.max == 0 and aim.haste > JAMMED then
    -- A unit with no weapon may be standing where the others need to.
    worth = -worth
  end
  if #goals == 0 then return {}, 0 end
  return distances_to(plan, goals, member.move_type), worth * aim.haste
end

return aims
