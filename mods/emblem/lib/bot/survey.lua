--!optimize 2
-- What the party can see of a battle, kept between commands and brought up to date only where it has changed.
local advice = require("emblem.lib.bot.advice")
local cells = require("core.lib.cells")
local foreseen = require("emblem.lib.movement").foreseen
local grid = require("riftloom.grid")
local profiles = require("emblem.lib.bot.profiles")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")

---Its tables by cell are lists as long as the map, which Luau reads fastest, and are cleared and reused.
---@class Plan
---@field battle EmblemBattle
---@field turn integer
---@field members Member[]
---@field foes Foe[]
---@field neutrals Unit[]
---@field profiles table<integer, any> By unit id.
---@field serials integer
---@field version integer Goes up whenever the battle or a choice changes.
---@field tiles string[]
---@field avoids integer[] Of each cell's terrain,
---@field defs integer[]
---@field heals integer[]
---@field covers number[] and a fraction that is the same for cells that give the same cover.
---@field width integer
---@field height integer
---@field columns integer[]
---@field rows integer[]
---@field threats integer[] For each cell, the sum of the `bit` of each foe that could strike it in this turn.
---@field by_bit Foe[] From the lowest bit.
---@field standing integer The bits of `foes`,
---@field living integer and of those of them that are likely to outlive the choices made so far.
---@field blocked Cell[] The cells that the party cannot cross.
---@field indices table<Cell, integer> Where each cell was in the last reach that had it.
---@field claims table<Cell, integer> Where the rest of the party means to stop: the cells that hold `claim`.
---@field claim integer
---@field advice Advice
---@field hazards table<Cell, number>|false Of the advice, if it has any.
---@field caution number From 1 down to almost 0.
---@field decisions integer How often an actor has been picked.
---@field aims Aims
---@field refused table<string, integer> The turn in which each type of command was last refused.

-- Past this many foes in sight in one turn, the rest are attacked but not feared.
local BITS = 32
local NOWHERE = {}

local profile_of, grid_of, can_move = profiles.of, terrain.grid, units.can_move

-- Scratch space.
local walls, query = {}, { from = 0, budget = 0, blocked = {} }
local ring = { type = "diamond", min_radius = 0, radius = 0 }

local survey = {}

---@param battle EmblemBattle
---@return Plan
function survey.begin(battle)
  local map = battle.data.map
  local count, columns, rows = #map.tiles, cells.coordinates(map)
  local plan = { turn = 0, members = {}, foes = {}, neutrals = {}, profiles = {}, columns = columns, rows = rows }
  plan.width, plan.height, plan.blocked, plan.by_bit, plan.refused = map.width, map.height, {}, {}, {}
  plan.claims, plan.indices, plan.claim = table.create(count, 0), table.create(count, 1), 0
  plan.advice, plan.serials, plan.version, plan.decisions = advice.new(), 0, 0, 0
  return plan --[[@as Plan]]
end

---@param member Member
---@param cell Cell
---@param slot integer
---@param value number
---@return Choice choice Its last one, overwritten.
function survey.choose_to_wait(member, cell, slot, value)
  local choice = member.draft or {}
  choice.cell, choice.slot, choice.value, choice.action = cell, slot, value, false
  choice.victim, choice.duel, choice.is_answered, choice.should_kill = false, false, false, false
  member.draft = choice
  return choice
end

---@param plan Plan
---@param a Cell
---@param b Cell
---@return integer
function survey.distance(plan, a, b)
  return math.abs(plan.columns[a] - plan.columns[b]) + math.abs(plan.rows[a] - plan.rows[b])
end
local distance = survey.distance

---@param threats integer[]
---@param struck Cell[]
---@param bit integer
local function add_threat(threats, struck, bit)
  for index = 1, #struck do
    local cell = struck[index]
    threats[cell] = threats[cell] + bit
  end
end

---Only units that have finished their turn are counted on to stand in a foe's way.
---@param plan Plan
---@param foe Foe
local function foresee(plan, foe)
  local map, span, by_bit = plan.battle.data.map, foe.mov, plan.by_bit
  if foe.bit > 0 then add_threat(plan.threats, foe.struck, -foe.bit) end
  if foe.max == 0 then
    foe.stands, foe.struck, foe.span = NOWHERE, {}, 0
    return
  end
  if foe.bit == 0 and #by_bit < BITS then
    foe.bit, by_bit[#by_bit + 1] = 2 ^ #by_bit, foe
  end
  query.from, query.budget, query.blocked, ring.min_radius, ring.radius = foe.cell, span, walls, foe.min, foe.max
  local reach = grid_of(map, foe.move_type):reach(query, foe.walk)
  local stands = foreseen(plan.battle, foe.unit, reach)
  if stands ~= reach then
    span = 0
    for _, stand in ipairs(stands) do
      span = math.max(span, distance(plan, foe.cell, stand))
    end
  end
  foe.stands, foe.struck, foe.span = stands, grid.area(map, stands, ring, foe.struck), span + foe.max
  add_threat(plan.threats, foe.struck, foe.bit)
end

---@param plan Plan
local function read_map(plan)
  local map = plan.battle.data.map
  local count, present = #map.tiles, terrain.present(map)
  local avoids, defs, heals, covers =
    table.create(count, 0), table.create(count, 0), table.create(count, 0), table.create(count, 0)
  local fractions = {}
  for index, ground in ipairs(present) do
    local avoid, def, healing = ground.avoid, ground.def, ground.heals
    local cover = avoid * 1000 + def
    fractions[cover] = fractions[cover] or cover == 0 and 0 or index / (#present + 1)
    for _, cell in ipairs((cover ~= 0 or healing ~= 0) and terrain.cells(map, ground.id) or NOWHERE) do
      avoids[cell], defs[cell], heals[cell], covers[cell] = avoid, def, healing, fractions[cover]
    end
  end
  plan.tiles, plan.avoids, plan.defs, plan.heals, plan.covers = map.tiles, avoids, defs, heals, covers
end

---A foe that has slipped out of sight in this turn is still feared where it was.
---@param plan Plan
---@param unit Unit
---@return Foe?
---@return boolean is_news Whether it has just appeared or moved.
local function sight_foe(plan, unit)
  local battle, cell, known = plan.battle, unit.cell, plan.profiles[unit.id]
  local is_known = known and known.seen == plan.turn
  if battle.data.fog and not battle:sees(cell) then
    if is_known then known.is_hidden = true end
    return is_known and known or nil, false
  end
  local is_news = not is_known or known.cell ~= cell
  local foe = is_known and known.unit == unit and known.hp == unit.hp and not unit.statuses and known
    or profile_of(plan, unit)
  if is_news then foe.stands = false end
  if not is_known then
    foe.bit = 0
  elseif foe ~= known and foe.bit > 0 then
    plan.by_bit[bit32.countrz(foe.bit) + 1] = foe
  end
  foe.cell, foe.seen, foe.is_hidden = cell, plan.turn, false
  return foe, is_news or foe ~= known
end

---@param list any[]
---@param count integer
---@return boolean has_shrunk
local function cut(list, count)
  local before = #list
  for index = before, count + 1, -1 do
    list[index] = nil
  end
  return before > count
end

---@param plan Plan
---@return boolean is_upset Whether a unit has appeared or gone, or a foe has changed.
local function read_units(plan)
  local all, members, foes, neutrals, blocked =
    plan.battle.data.units, plan.members, plan.foes, plan.neutrals, plan.blocked
  local ours, theirs, others, is_upset = 0, 0, 0, false
  for index = 1, #all do
    local unit = all[index]
    local side = unit.side
    if side == "player" then
      ours = ours + 1
      is_upset = is_upset or not members[ours]
      members[ours] = profile_of(plan, unit)
    elseif side == "enemy" then
      local foe, is_news = sight_foe(plan, unit)
      if foe then
        theirs, is_upset = theirs + 1, is_upset or is_news
        foes[theirs], blocked[theirs + others] = foe, foe.cell
      end
    elseif plan.battle:sees(unit.cell) then
      others = others + 1
      is_upset = is_upset or not neutrals[others]
      neutrals[others], blocked[theirs + others] = unit, unit.cell
    end
  end
  is_upset = cut(members, ours) or is_upset
  cut(foes, theirs)
  cut(neutrals, others)
  return cut(blocked, theirs + others) or is_upset
end

---Brings a member's `reach` and `near` up to date.
---@param plan Plan
---@param member Member
---@return Cell[] reach
function survey.find_reach(plan, member)
  local unit, foes, near, columns, rows = member.unit, plan.foes, member.near, plan.columns, plan.rows
  local cell, budget = unit.cell, can_move(unit) and math.max(0, member.mov - (unit.steps or 0)) or 0
  local column, row, max, count = columns[cell], rows[cell], member.max, 0
  for index = 1, #foes do
    local foe = foes[index]
    if math.abs(columns[foe.cell] - column) + math.abs(rows[foe.cell] - row) <= budget + math.max(foe.span, max) then
      count = count + 1
      near[count] = foe
    end
  end
  cut(near, count)
  query.from, query.budget, query.blocked = cell, budget, plan.blocked
  local reach = budget > 0 and grid_of(plan.battle.data.map, member.move_type):reach(query, member.walk) or { cell }
  member.reach, member.budget = reach, budget
  return reach
end

---@param plan Plan
---@param member Member Who has just finished its turn.
local function settle(plan, member)
  local cell = member.unit.cell
  member.choice = survey.choose_to_wait(member, cell, member.unit.equipped, 0)
  for _, foe in ipairs(plan.foes) do
    local is_in_the_way = foe.stands and distance(plan, foe.cell, cell) <= foe.span and table.find(foe.stands, cell)
    if is_in_the_way then foe.stands = false end
  end
end

---@param plan Plan
---@param is_upset boolean
local function read_members(plan, is_upset)
  local members, count = plan.members, 0
  for index = 1, #members do
    local member = members[index]
    local unit, was_done, choice, reach = member.unit, member.is_done, member.choice, member.reach
    local can_act = not unit.acted and (not unit.statuses or units.can_act(unit))
    local is_done = not can_act and (unit.moved or not can_move(unit))
    member.can_act, member.is_done = can_act, is_done
    if is_done then
      count = count + 1
      walls[count] = unit.cell
      if not (was_done and choice and choice.cell == unit.cell) then settle(plan, member) end
    elseif was_done then
      member.choice, member.reach = false, false
    elseif is_upset or unit.moved or (reach and reach[1] ~= unit.cell) then
      member.reach = false
    end
  end
  cut(walls, count)
end

---@param plan Plan
---@param battle EmblemBattle
---@return boolean is_upset Whether the turn is new, or a unit has appeared or gone.
function survey.update(plan, battle)
  local tiles, turn, foes, standing = battle.data.map.tiles, battle.data.turns.number, plan.foes, 0
  local is_upset = plan.tiles ~= tiles or plan.turn ~= turn
  if plan.turn ~= turn then
    plan.threats = table.create(#tiles, 0)
    cut(plan.by_bit, 0)
  end
  plan.battle, plan.turn, plan.version = battle, turn, plan.version + 1
  if plan.tiles ~= tiles then read_map(plan) end
  is_upset = read_units(plan) or is_upset
  if is_upset then
    advice.gather(plan.advice, battle)
    plan.hazards = plan.advice.has_hazards and plan.advice.hazards
  end
  read_members(plan, is_upset)
  for index = 1, #foes do
    local foe = foes[index]
    if not foe.stands and not foe.is_hidden then foresee(plan, foe) end
    standing = standing + foe.bit
  end
  plan.standing = standing
  return is_upset
end

return survey
