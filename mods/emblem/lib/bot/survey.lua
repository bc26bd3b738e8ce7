-- What the party can see of a battle, kept between commands and brought up to date only where it has changed.
local advice = require("emblem.lib.bot.advice")
local cells = require("core.lib.cells")
local hooks = require("emblem.lib.hooks")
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
---@field ground_numbers integer[] and the same number for cells that give the same cover,
---@field grounds integer from 1 to under this.
---@field columns integer[]
---@field rows integer[]
---@field closed table<Cell, boolean> Not to be stopped on.
---@field claims table<Cell, integer> Where the rest of the party means to stop: the cells that hold `claim`.
---@field claim integer
---@field advice Advice
---@field aims Aims
---@field refused table<string, integer> The turn in which each type of command was last refused.
---@field best_level integer

local survey = {}

---@param battle EmblemBattle
---@return Plan
function survey.begin(battle)
  local count = #battle.data.map.tiles
  local columns, rows = cells.coordinates(battle.data.map)
  local plan = { turn = 0, members = {}, foes = {}, neutrals = {}, profiles = {}, columns = columns, rows = rows }
  plan.closed, plan.claims, plan.claim, plan.refused = table.create(count), table.create(count), 0, {}
  plan.advice, plan.serials, plan.version = advice.new(count), 0, 0
  return plan --[[@as Plan]]
end

---@param cell Cell
---@param slot integer
---@param value number
---@return Choice choice To wait there.
function survey.new_choice(cell, slot, value)
  return {
    cell = cell,
    slot = slot,
    value = value,
    action = false,
    victim = false,
    blow = false,
    is_answered = false,
    should_kill = false,
  }
end

---@param plan Plan
---@param a Cell
---@param b Cell
---@return integer
function survey.distance(plan, a, b)
  return math.abs(plan.columns[a] - plan.columns[b]) + math.abs(plan.rows[a] - plan.rows[b])
end

---Only units that have finished their turn are counted on to stand in a foe's way.
---@param plan Plan
---@param foe Foe
---@param walls Cell[]
local function foresee(plan, foe, walls)
  local battle, threat, span = plan.battle, foe.threat, foe.mov
  table.clear(threat)
  if foe.max == 0 then
    foe.stands, foe.span = {}, 0
    return
  end
  local reach = terrain.grid(battle.data.map, foe.move_type):reach({ from = foe.cell, budget = span, blocked = walls })
  local stands, rings = hooks.foreseen:fold(reach, battle, foe.unit), cells.rings(battle.data.map, foe.min, foe.max)
  for _, stand in ipairs(stands) do
    local ring = rings[stand]
    for index = 1, #ring do
      threat[ring[index]] = true
    end
  end
  if stands ~= reach then
    span = 0
    for _, stand in ipairs(stands) do
      span = math.max(span, survey.distance(plan, foe.cell, stand))
    end
  end
  foe.stands, foe.span = stands, span + foe.max
end

---@param plan Plan
local function read_map(plan)
  local map = plan.battle.data.map
  local count, kinds = #map.tiles, {}
  local avoids, defs, heals, numbers =
    table.create(count), table.create(count), table.create(count), table.create(count)
  plan.grounds = 1
  for _, ground in ipairs(terrain.present(map)) do
    local avoid, def, healing, cover = ground.avoid, ground.def, ground.heals, ground.avoid * 1000 + ground.def
    if not kinds[cover] then
      kinds[cover], plan.grounds = plan.grounds, plan.grounds + 1
    end
    local number = kinds[cover]
    for _, cell in ipairs(terrain.cells(map, ground.id)) do
      avoids[cell], defs[cell], heals[cell], numbers[cell] = avoid, def, healing, number
    end
  end
  plan.tiles, plan.avoids, plan.defs, plan.heals, plan.ground_numbers = map.tiles, avoids, defs, heals, numbers
end

---A foe that has slipped out of sight in this turn is still feared where it was.
---@param plan Plan
---@param unit Unit
---@return Foe?
local function sight_foe(plan, unit)
  local battle, cell = plan.battle, unit.cell
  if battle.data.fog and not battle:sees(cell) then
    local known = plan.profiles[unit.id]
    if not known or known.seen ~= plan.turn then return nil end
    known.is_hidden = true
    return known
  end
  local foe = profiles.of(plan, unit)
  if foe.cell ~= cell or foe.seen ~= plan.turn then foe.stands = false end
  foe.cell, foe.seen, foe.is_hidden = cell, plan.turn, false
  return foe
end

---@param plan Plan
---@return Cell[] blocked The cells that the party cannot cross.
local function read_units(plan)
  local members, foes, neutrals, blocked = plan.members, plan.foes, plan.neutrals, table.create(#plan.foes)
  table.clear(members)
  table.clear(foes)
  table.clear(neutrals)
  plan.best_level = 1
  for _, unit in ipairs(plan.battle.data.units) do
    local side = unit.side
    if side == "player" then
      members[#members + 1] = profiles.of(plan, unit)
      plan.best_level = math.max(plan.best_level, unit.level)
    elseif side == "enemy" then
      local foe = sight_foe(plan, unit)
      if foe then
        foes[#foes + 1], blocked[#blocked + 1] = foe, foe.cell
      end
    elseif plan.battle:sees(unit.cell) then
      neutrals[#neutrals + 1], blocked[#blocked + 1] = unit, unit.cell
    end
  end
  return blocked
end

---@param plan Plan
---@param blocked Cell[]
local function close_cells(plan, blocked)
  local closed, shunned = plan.closed, plan.advice.shunned
  table.move(shunned, 1, #plan.tiles, 1, closed)
  for _, member in ipairs(plan.members) do
    closed[member.unit.cell] = true
  end
  for _, cell in ipairs(blocked) do
    closed[cell] = true
  end
end

---@param plan Plan
---@param member Member
---@param blocked Cell[]
local function find_reach(plan, member, blocked)
  local unit, grid = member.unit, terrain.grid(plan.battle.data.map, member.move_type)
  local budget = units.can_move(unit) and math.max(0, member.mov - (unit.steps or 0)) or 0
  local reach = budget > 0 and grid:reach({ from = unit.cell, budget = budget, blocked = blocked }) or { unit.cell }
  member.reach, member.values, member.budget = reach, false, budget
end

---@param plan Plan
---@param member Member
local function find_near(plan, member)
  local near, count, columns, rows, cell = member.near, 0, plan.columns, plan.rows, member.unit.cell
  local column, row, budget, max = columns[cell], rows[cell], member.is_done and 0 or member.budget, member.max
  table.clear(near)
  for _, foe in ipairs(plan.foes) do
    if math.abs(columns[foe.cell] - column) + math.abs(rows[foe.cell] - row) <= budget + math.max(foe.span, max) then
      count = count + 1
      near[count] = foe
    end
  end
end

---@param plan Plan
---@return Cell[] walls
local function settle_members(plan)
  local walls = table.create(#plan.members)
  for _, member in ipairs(plan.members) do
    local unit, was_done = member.unit, member.is_done
    local cell, choice = unit.cell, member.choice
    member.can_act = units.can_act(unit)
    member.is_done = not member.can_act and not units.can_move(unit)
    if member.is_done then
      walls[#walls + 1] = cell
      if not (was_done and choice and choice.cell == cell) then
        member.choice = survey.new_choice(cell, unit.equipped, 0)
        for _, foe in ipairs(plan.foes) do
          if foe.stands and table.find(foe.stands, cell) then foe.stands = false end
        end
      end
    elseif was_done then
      member.choice, member.reach = false, false
    end
  end
  return walls
end

---@param plan Plan
---@param battle EmblemBattle
---@return boolean is_upset Whether the turn is new, or a unit has appeared or gone.
function survey.update(plan, battle)
  local is_new_map, foes, members = plan.tiles ~= battle.data.map.tiles, #plan.foes, #plan.members
  local is_upset = is_new_map or plan.turn ~= battle:turn()
  plan.battle, plan.turn, plan.version = battle, battle:turn(), plan.version + 1
  if is_new_map then read_map(plan) end
  local blocked = read_units(plan)
  is_upset = is_upset or foes ~= #plan.foes or members ~= #plan.members
  if is_upset then advice.gather(plan.advice, battle) end
  close_cells(plan, blocked)
  local walls = settle_members(plan)
  for _, foe in ipairs(plan.foes) do
    if not foe.stands and not foe.is_hidden then foresee(plan, foe, walls) end
  end
  for _, member in ipairs(plan.members) do
    if not member.is_done and (is_upset or not member.reach or member.unit.moved) then
      find_reach(plan, member, blocked)
    end
    find_near(plan, member)
  end
  return is_upset
end

return survey
