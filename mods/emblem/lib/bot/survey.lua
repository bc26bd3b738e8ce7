-- What the party can see of a battle, kept between commands and brought up to date only where it has changed.
local advice = require("emblem.lib.bot.advice")
local forecasts = require("emblem.lib.forecasts")
local hooks = require("emblem.lib.hooks")
local movement = require("emblem.lib.movement")
local rl = require("riftloom")
local skills = require("emblem.lib.skills")
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")
local weights = require("emblem.lib.bot.weights")

---@class Profile
---@field unit Unit
---@field condition number Changes when its forecasts would.
---@field serial integer Tells one profile from any other in the battle.
---@field arms Armament[]
---@field min integer The shortest range of any of its weapons,
---@field max integer and the longest; 0 if it has none.

---@class Member: Profile
---@field duels table<integer, Duel>
---@field life number What its death would cost.
---@field is_lord boolean
---@field is_healer? boolean It has a healing staff with uses left.
---@field reach? Cell[] Its allies' cells included.
---@field budget integer The movement that it has left.
---@field choice? Choice
---@field is_done boolean
---@field dance? any Its skill of that sort.
---@field soothes? boolean It heals those beside it as the turn begins.
---@field fear? number In fog: what standing at the edge of the unknown costs it.
---@field near Foe[] Those that it could strike or be struck by.

---@class Foe: Profile
---@field cell Cell Where it was last seen.
---@field seen integer The turn of that.
---@field is_hidden? boolean
---@field worth number
---@field answers? {min: integer, max: integer} The range of its counters.
---@field stands? Cell[] Where it could strike from,
---@field threat table<Cell, integer> and the cells that it could strike.
---@field span integer No cell of its threat is further off.
---@field alive number The chance that it outlives the planned attacks.
---@field lure number How tempting its best target is, as planned.

---@class Plan
---@field battle EmblemBattle
---@field turn integer
---@field members Member[]
---@field foes Foe[]
---@field neutrals Unit[]
---@field profiles table<integer, any> By unit id.
---@field serials integer
---@field tiles string[]
---@field ground any[] The terrain of each cell.
---@field ground_numbers integer[] The same as a number,
---@field grounds integer from 1 to this.
---@field columns integer[]
---@field rows integer[]
---@field occupied table<Cell, Unit>
---@field advice Advice
---@field aims Aims
---@field refused table<string, integer> The turn in which each type of command was last refused.
---@field best_level integer

local survey = {}

---@param battle EmblemBattle
---@return Plan
function survey.begin(battle)
  local map, columns, rows = battle.data.map, {}, {}
  for cell = 1, #map.tiles do
    columns[cell], rows[cell] = (cell - 1) % map.width, math.floor((cell - 1) / map.width)
  end
  local plan = { turn = 0, members = {}, foes = {}, profiles = {}, serials = 0, columns = columns, rows = rows }
  plan.refused = {}
  return plan --[[@as Plan]]
end

---@param plan Plan
---@param a Cell
---@param b Cell
---@return integer
function survey.distance(plan, a, b)
  return math.abs(plan.columns[a] - plan.columns[b]) + math.abs(plan.rows[a] - plan.rows[b])
end

---@param unit Unit
---@return number
local function condition_of(unit)
  local condition = unit.level * 8 + #unit.weapons
  if unit.side ~= "player" then condition = condition * 8 + unit.equipped end
  for _, carried in ipairs(unit.weapons) do
    if carried.spent then condition = condition + 4096 * carried.spent end
  end
  return condition * 4 + (unit.hp * 2 <= unit.max_hp and 1 or 0) + (unit.statuses and 2 or 0)
end

---@param plan Plan
---@param unit Unit
---@return any profile
local function profile_of(plan, unit)
  local known, condition = plan.profiles[unit.id], condition_of(unit)
  if known and known.unit == unit and known.condition == condition then return known end
  local arms, min, max = forecasts.armaments(plan.battle, unit), math.huge, 0
  for _, armament in ipairs(arms) do
    min, max = math.min(min, armament.min), math.max(max, armament.max)
  end
  plan.serials = plan.serials + 1
  local profile = { unit = unit, condition = condition, serial = plan.serials, arms = arms, min = min, max = max }
  if unit.side == "player" then
    profile.duels, profile.is_lord, profile.choice = {}, units.class(unit).lord, known and known.choice
    for slot = 1, #arms < #unit.weapons and #unit.weapons or 0 do
      local staff = weapons.ready(unit, slot)
      if staff and staff.staff and staff.staff.id == "emblem:heal" then profile.is_healer = true end
    end
    for _, skill in ipairs(skills.active(plan.battle, unit)) do
      if skill.script == "emblem:dance" then profile.dance = skill end
      if skill.script == "emblem:healing_aura" then profile.soothes = true end
    end
    profile.life = units.definition(unit).leader and weights.leader_death
      or profile.is_lord and weights.lord_death
      or weights.death
  else
    local held = weapons.ready(unit, unit.equipped)
    profile.answers = held and not held.staff and held.range or nil
  end
  plan.profiles[unit.id] = profile
  return profile
end

---Only units that have finished their turn are counted on to stand in a foe's way.
---@param plan Plan
---@param foe Foe
---@param walls Cell[]
local function foresee(plan, foe, walls)
  local battle, unit = plan.battle, foe.unit
  foe.stands, foe.threat, foe.span = {}, {}, 0
  if foe.max == 0 then return end
  local grid, budget =
    movement.grid(battle, unit), units.is_hindered(unit, "stops_moving") and 0 or units.stats(unit).mov
  local reach = grid:reach({ from = foe.cell, budget = budget, blocked = walls })
  local stands = hooks.foreseen:fold(reach, battle, unit)
  local walkers = { { from = foe.cell, budget = budget, blocked = walls, min_range = foe.min, max_range = foe.max } }
  if stands ~= reach then
    walkers, budget = {}, 0
    for index, cell in ipairs(stands) do
      walkers[index] = { from = cell, budget = 0, min_range = foe.min, max_range = foe.max }
      budget = math.max(budget, survey.distance(plan, foe.cell, cell))
    end
  end
  foe.stands, foe.threat, foe.span = stands, select(2, grid:threat(walkers)), budget + foe.max
end

---@param plan Plan
local function read_map(plan)
  local tiles = plan.battle.data.map.tiles
  if plan.tiles == tiles then return end
  local ground, numbers, met, records = {}, {}, {}, rl.records("emblem:terrain")
  for cell, tile in ipairs(tiles) do
    if not table.find(met, tile) then met[#met + 1] = tile end
    ground[cell], numbers[cell] = records[tile], table.find(met, tile)
  end
  plan.tiles, plan.ground, plan.ground_numbers, plan.grounds = tiles, ground, numbers, #met
end

---A foe that has slipped out of sight in this turn is still feared where it was.
---@param plan Plan
---@param unit Unit
---@return Foe?
local function sight_foe(plan, unit)
  if not plan.battle:sees(unit.cell) then
    local known = plan.profiles[unit.id]
    if not known or known.seen ~= plan.turn then return nil end
    known.is_hidden = true
    return known
  end
  local foe = profile_of(plan, unit)
  if foe.cell ~= unit.cell or foe.seen ~= plan.turn then foe.stands = nil end
  foe.cell, foe.seen, foe.is_hidden = unit.cell, plan.turn, nil
  return foe
end

---@param plan Plan
local function read_units(plan)
  local members, foes, neutrals, occupied = {}, {}, {}, {}
  plan.best_level = 1
  for _, unit in ipairs(plan.battle.data.units) do
    if unit.side == "player" then
      members[#members + 1], occupied[unit.cell] = profile_of(plan, unit), unit
      plan.best_level = math.max(plan.best_level, unit.level)
    elseif unit.side == "enemy" then
      local foe = sight_foe(plan, unit)
      if foe then
        foes[#foes + 1], occupied[foe.cell] = foe, unit
      end
    elseif plan.battle:sees(unit.cell) then
      neutrals[#neutrals + 1], occupied[unit.cell] = unit, unit
    end
  end
  plan.members, plan.foes, plan.neutrals, plan.occupied = members, foes, neutrals, occupied
end

---@param plan Plan
---@param member Member
local function find_reach(plan, member)
  local unit, blocked = member.unit, {}
  for _, foe in ipairs(plan.foes) do
    blocked[#blocked + 1] = foe.cell
  end
  for _, neutral in ipairs(plan.neutrals) do
    blocked[#blocked + 1] = neutral.cell
  end
  local budget = movement.left(unit)
  member.reach = movement.grid(plan.battle, unit):reach({ from = unit.cell, budget = budget, blocked = blocked })
  member.budget = budget
end

---@param plan Plan
---@param member Member
local function find_near(plan, member)
  local near, cell, budget = {}, member.unit.cell, member.is_done and 0 or member.budget
  for _, foe in ipairs(plan.foes) do
    if survey.distance(plan, cell, foe.cell) <= budget + math.max(foe.span, member.max) then near[#near + 1] = foe end
  end
  member.near = near
end

---@param plan Plan
---@return Cell[] walls
local function settle_members(plan)
  local walls = {}
  for _, member in ipairs(plan.members) do
    local unit, was_done = member.unit, member.is_done
    member.is_done = units.is_done(unit)
    if member.is_done then
      walls[#walls + 1] = unit.cell
      member.choice = { cell = unit.cell, slot = unit.equipped, value = 0 }
      for _, foe in ipairs(was_done and {} or plan.foes) do
        if foe.stands and table.find(foe.stands, unit.cell) then foe.stands = nil end
      end
    elseif was_done then
      member.choice, member.reach = nil, nil
    end
  end
  return walls
end

---@param plan Plan
---@param battle EmblemBattle
---@return boolean is_upset Whether the turn is new, or a unit has appeared or gone.
function survey.update(plan, battle)
  local is_upset = plan.turn ~= battle:turn() or plan.tiles ~= battle.data.map.tiles
  local foes, members = #plan.foes, #plan.members
  plan.battle, plan.turn = battle, battle:turn()
  read_map(plan)
  read_units(plan)
  is_upset = is_upset or foes ~= #plan.foes or members ~= #plan.members
  if is_upset then plan.advice = advice.gather(battle) end
  local walls = settle_members(plan)
  for _, foe in ipairs(plan.foes) do
    if not foe.stands and not foe.is_hidden then foresee(plan, foe, walls) end
  end
  for _, member in ipairs(plan.members) do
    if not member.is_done and (is_upset or not member.reach or member.unit.moved) then find_reach(plan, member) end
    find_near(plan, member)
  end
  return is_upset
end

return survey
