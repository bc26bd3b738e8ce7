--!optimize 2
-- Where units can walk, and the walk itself. A player's unit plans around the enemies that the party can see.
local hooks = require("emblem.lib.hooks")
local list = require("core.lib.list")
local looks = require("emblem.lib.looks")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")

local NOWHERE = table.freeze({})

local contains, grid_of, class_of, can_move = list.contains, terrain.grid, units.class, units.can_move
local stat_of = units.stat

local movement = {}

---@param battle EmblemBattle
---@param unit Unit
---@return Grid
function movement.grid(battle, unit)
  return grid_of(battle.data.map, class_of(unit).move_type)
end

-- Only a cache, and the query for the grid. Listing a unit's moves asks for the same reach for each, and a move is
-- checked before it is made. `cells` and `path` are false from the moment that what they depend on changes.
local known = { grid = false, from = 0, blocked = {}, occupied = {}, budget = 0, with_costs = false, to = 0 }
known.cells, known.costs, known.cells_budget, known.path, known.path_cost = false, false, 0, false, 0

---Brings `known` up to date with where a unit stands and who is in its way.
---@param battle EmblemBattle
---@param unit Unit
---@param as_seen? boolean Leave out units that the party cannot see. Always so for a player's unit.
---@return Grid
local function look_around(battle, unit, as_seen)
  local data, side, blocked, occupied = battle.data, unit.side, known.blocked, known.occupied
  local all, grid, others, own = data.units, grid_of(data.map, class_of(unit).move_type), 0, 0
  if grid ~= known.grid or unit.cell ~= known.from then
    known.cells, known.path, known.grid, known.from = false, false, grid, unit.cell
  end
  local knows_all = not data.fog or not (as_seen or side == "player")
  for index = 1, #all do
    local other = all[index]
    local cell, other_side = other.cell, other.side
    if other_side == side then
      if knows_all or side == "player" or battle:sees(cell) then
        own = own + 1
        if occupied[own] ~= cell then
          known.cells, occupied[own] = false, cell
        end
      end
    elseif knows_all or other_side == "player" or battle:sees(cell) then
      others = others + 1
      if blocked[others] ~= cell then
        known.cells, known.path, blocked[others] = false, false, cell
      end
    end
  end
  for index = #occupied, own + 1, -1 do
    known.cells, occupied[index] = false, nil
  end
  for index = #blocked, others + 1, -1 do
    known.cells, known.path, blocked[index] = false, false, nil
  end
  return grid
end

---@param grid Grid From `look_around`.
---@param to Cell
---@param budget? integer
---@return Cell[]|false path
local function find_path(grid, to, budget)
  if known.path and known.to == to then return known.path end
  known.path, known.to, known.budget = false, to, budget or math.huge
  local path, cost = grid:path(known --[[@as PathQuery]])
  known.path_cost, known.path = cost or 0, path or false
  return known.path
end

---Whether the terrain lets it in, whoever stands there.
---@param battle EmblemBattle
---@param unit Unit
---@param cell Cell
---@return boolean
function movement.can_enter(battle, unit, cell)
  return terrain.cost(class_of(unit).move_type, battle.data.map.tiles[cell]) ~= nil
end

---@param unit Unit
---@return integer
function movement.left(unit)
  return can_move(unit) and math.max(0, stat_of(unit, "mov") - (unit.steps or 0)) or 0
end

---@param battle EmblemBattle
---@param unit Unit
---@param with_costs? boolean
---@param budget? integer What `left` gives, if that is at hand.
---@return Cell[] cells Where its move can end, its own cell first. Do not change the list.
---@return table<Cell, integer> costs If asked for.
function movement.reach(battle, unit, with_costs, budget)
  budget = budget or movement.left(unit)
  if budget == 0 then return { unit.cell }, with_costs and { [unit.cell] = 0 } or NOWHERE end
  local grid = look_around(battle, unit)
  if not known.cells or known.cells_budget ~= budget or (with_costs and not known.costs) then
    known.cells, known.budget, known.with_costs = false, budget, with_costs or false
    local cells, costs = grid:reach(known --[[@as WalkQuery]])
    known.cells_budget, known.costs, known.cells = budget, costs or false, cells
  end
  return known.cells or NOWHERE, with_costs and known.costs or NOWHERE
end

---@param battle EmblemBattle
---@param unit Unit
---@return table<Cell, Cell>? landings For each cell that sends on a unit whose move ends there, where it lands. Nil if none does.
function movement.landings(battle, unit)
  local landings = hooks.landings:fold(NOWHERE, battle, unit)
  return landings ~= NOWHERE and next(landings) and landings or nil
end

---Where the player should expect it to strike from.
---@param battle EmblemBattle
---@param unit Unit
---@param reach Cell[] Of its next walk.
---@return Cell[] cells `reach` itself if nothing changes it.
function movement.foreseen(battle, unit, reach)
  local stands, landings = hooks.foreseen:fold(reach, battle, unit), movement.landings(battle, unit)
  if not landings then return stands end
  local found = table.clone(stands)
  for _, cell in ipairs(stands) do
    found[#found + 1] = landings[cell]
  end
  return found
end

---Whether its move can end on another cell. It costs less than `reach`, unless that has just been asked.
---@param battle EmblemBattle
---@param unit Unit
---@param to Cell
---@return boolean
function movement.can_reach(battle, unit, to)
  if not battle.data.map.tiles[to] or to == unit.cell then return false end
  local budget, grid = movement.left(unit), look_around(battle, unit)
  if known.cells and known.cells_budget == budget then return contains(known.cells, to) end
  if contains(known.blocked, to) or contains(known.occupied, to) then return false end
  return find_path(grid, to, budget) ~= false and known.path_cost <= budget
end

-- Only a cache: in one phase, most enemies ask the way to the same cells.
local fields = {}

---@param a Cell[]
---@param b Cell[]
---@return boolean
local function same(a, b)
  if #a ~= #b then return false end
  for index = 1, #a do
    if a[index] ~= b[index] then return false end
  end
  return true
end

---@param battle EmblemBattle
---@param unit Unit
---@param goals Cell[]
---@return table<Cell, integer> distances From each cell to the nearest goal, whoever is in the way. Do not change it.
function movement.distances(battle, unit, goals)
  local move_type, grid = class_of(unit).move_type, movement.grid(battle, unit)
  local field = fields[move_type]
  if not (field and field.grid == grid and same(field.goals, goals)) then
    field = { grid = grid, goals = table.clone(goals), distances = grid:distances({ to = goals }) }
    fields[move_type] = field
  end
  return field.distances
end

---Its next walk as the party can foresee it, with all its movement back.
---@param battle EmblemBattle
---@param unit Unit
---@return WalkQuery
function movement.next_walk(battle, unit)
  local budget = units.is_hindered(unit, "stops_moving") and 0 or units.stat(unit, "mov")
  look_around(battle, unit, true)
  return { from = unit.cell, budget = budget, blocked = table.clone(known.blocked) }
end

---@param battle EmblemBattle
---@param unit Unit
---@param to Cell
---@return Cell[] path Empty if there is none.
---@return integer cost
function movement.path(battle, unit, to)
  local path = find_path(look_around(battle, unit), to)
  return path and table.clone(path) or {}, known.path_cost
end

---Cuts a path short of the first unseen enemy on it, at a cell that is free.
---@param battle EmblemBattle
---@param unit Unit
---@param path Cell[]
---@return Unit? ambusher
local function cut_at_ambush(battle, unit, path)
  for index, cell in ipairs(path) do
    local other = battle:unit_at(cell)
    if other and other.side ~= unit.side then
      while #path >= index or (#path > 0 and battle:unit_at(path[#path])) do
        path[#path] = nil
      end
      return other
    end
  end
  return nil
end

---@param battle EmblemBattle
---@return Unit[]
local function unseen_enemies(battle)
  return list.filter(battle.data.units, function(unit)
    return unit.side == "enemy" and not battle:sees(unit.cell)
  end)
end

---Puts a unit at the end of a path, and reports as much of the walk as the party sees.
---@param battle EmblemBattle
---@param unit Unit
---@param path Cell[]
function movement.place(battle, unit, path)
  if #path == 0 then return end
  local is_watched = battle.game:is_watched()
  local was_seen = is_watched and battle:sees(unit.cell)
  unit.cell = path[#path]
  if not is_watched then return end
  local seen = (unit.side == "player" or not battle.data.fog) and path
    or list.filter(path, function(cell)
      return battle:sees(cell)
    end)
  if not was_seen and #seen == 0 then return end
  local event = { type = "emblem:moved", unit = unit.id, path = seen, vanished = not battle:sees(unit.cell) or nil }
  if not was_seen then
    event.appeared = looks.piece(battle, unit)
    event.appeared.cell = seen[1]
  end
  battle.game:emit(event)
end

---@param battle EmblemBattle
---@param unit Unit
---@param to Cell Within its reach.
---@return boolean harmless Whether nothing came of it, so that it can be taken back.
function movement.walk(battle, unit, to)
  local path, cost = find_path(look_around(battle, unit), to) or {}, known.path_cost
  -- It is no longer the cache's, since an ambush cuts it short.
  known.path = false
  local is_scouting = battle.data.fog and unit.side == "player"
  local unseen = is_scouting and unseen_enemies(battle) or NOWHERE
  local ambusher = is_scouting and cut_at_ambush(battle, unit, path)
  unit.moved, unit.steps = true, (unit.steps or 0) + cost
  movement.place(battle, unit, path)
  if ambusher then battle:report(unit, { type = "emblem:ambushed" }) end

  local harmless = not ambusher
  for index = 1, #unseen do
    harmless = harmless and not battle:sees(unseen[index].cell)
  end
  if not terrain.has_scripts(battle.data.map) then return harmless end
  for _, cell in ipairs(path) do
    if terrain.react(battle, cell, "on_cross", unit) then harmless = false end
  end
  if #path > 0 and terrain.react(battle, unit.cell, "on_stop", unit) then harmless = false end
  return harmless
end

return movement
