-- Where units can walk, and the walk itself. A player's unit plans around the enemies that the party can see.
local hooks = require("emblem.lib.hooks")
local list = require("core.lib.list")
local looks = require("emblem.lib.looks")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")

local NO_LANDINGS = table.freeze({})

local movement = {}

---@param battle EmblemBattle
---@param unit Unit
---@return Grid
function movement.grid(battle, unit)
  return terrain.grid(battle.data.map, units.class(unit).move_type)
end

---@param battle EmblemBattle
---@param unit Unit
---@param as_seen? boolean Leave out units that the party cannot see. Always so for a player's unit.
---@return Cell[] blocked By other sides.
---@return Cell[] occupied By its own.
local function obstacles(battle, unit, as_seen)
  local all, side = battle.data.units, unit.side
  local blocked, occupied = table.create(#all), table.create(#all)
  local knows_all = not battle.data.fog or not (as_seen or side == "player")
  for _, other in ipairs(all) do
    if other ~= unit and (knows_all or other.side == "player" or battle:sees(other.cell)) then
      table.insert(other.side == side and occupied or blocked, other.cell)
    end
  end
  return blocked, occupied
end

---Whether the terrain lets it in, whoever stands there.
---@param battle EmblemBattle
---@param unit Unit
---@param cell Cell
---@return boolean
function movement.can_enter(battle, unit, cell)
  return terrain.cost(units.class(unit).move_type, battle.data.map.tiles[cell]) ~= nil
end

---@param unit Unit
---@return integer
function movement.left(unit)
  return units.can_move(unit) and math.max(0, units.stat(unit, "mov") - (unit.steps or 0)) or 0
end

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

-- Only caches. Listing a unit's moves asks for the same reach for each, and a move is checked before it is made.
local last, last_path = {}, {}

---@param battle EmblemBattle
---@param unit Unit
---@return Cell[] cells Where its move can end, its own cell first. Do not change the list.
---@return table<Cell, integer> costs
function movement.reach(battle, unit)
  local budget = movement.left(unit)
  if budget == 0 then return { unit.cell }, { [unit.cell] = 0 } end
  local grid = movement.grid(battle, unit)
  local blocked, occupied = obstacles(battle, unit)
  local is_known = last.grid == grid and last.from == unit.cell and last.budget == budget
  if not (is_known and same(last.blocked, blocked) and same(last.occupied, occupied)) then
    local query = { from = unit.cell, budget = budget, blocked = blocked, occupied = occupied, with_costs = true }
    local cells, costs = grid:reach(query)
    last = { grid = grid, from = unit.cell, budget = budget, blocked = blocked, occupied = occupied }
    last.cells, last.costs = cells, costs
  end
  return last.cells, last.costs
end

---@param battle EmblemBattle
---@param unit Unit
---@return table<Cell, Cell> landings For each cell that sends on a unit whose move ends there, where it lands.
function movement.landings(battle, unit)
  return hooks.landings:fold(NO_LANDINGS, battle, unit)
end

---Whether its move can end on another cell. It costs less than `reach`, unless that has just been asked.
---@param battle EmblemBattle
---@param unit Unit
---@param to Cell
---@return boolean
function movement.can_reach(battle, unit, to)
  if not battle.data.map.tiles[to] or to == unit.cell then return false end
  if last.from == unit.cell then return select(2, movement.reach(battle, unit))[to] ~= nil end
  local other = battle:unit_at(to)
  if other and (unit.side ~= "player" or battle:sees(to)) then return false end
  local path, cost = movement.path(battle, unit, to)
  return #path > 0 and cost <= movement.left(unit) and movement.can_enter(battle, unit, to)
end

-- Only a cache: in one phase, most enemies ask the way to the same cells.
local fields = {}

---@param battle EmblemBattle
---@param unit Unit
---@param goals Cell[]
---@return table<Cell, integer> distances From each cell to the nearest goal, whoever is in the way. Do not change it.
function movement.distances(battle, unit, goals)
  local move_type, grid = units.class(unit).move_type, movement.grid(battle, unit)
  local known = fields[move_type]
  if not (known and known.grid == grid and same(known.goals, goals)) then
    known = { grid = grid, goals = table.clone(goals), distances = grid:distances({ to = goals }) }
    fields[move_type] = known
  end
  return known.distances
end

---Its next walk as the party can foresee it, with all its movement back.
---@param battle EmblemBattle
---@param unit Unit
---@return WalkQuery
function movement.next_walk(battle, unit)
  local budget = units.is_hindered(unit, "stops_moving") and 0 or units.stat(unit, "mov")
  return { from = unit.cell, budget = budget, blocked = (obstacles(battle, unit, true)) }
end

---@param battle EmblemBattle
---@param unit Unit
---@param to Cell
---@return Cell[] path Empty if there is none.
---@return integer cost
function movement.path(battle, unit, to)
  local grid, blocked = movement.grid(battle, unit), obstacles(battle, unit)
  local is_known = last_path.grid == grid and last_path.from == unit.cell and last_path.to == to
  if not (is_known and same(last_path.blocked, blocked)) then
    local path, cost = grid:path({ from = unit.cell, to = to, blocked = blocked })
    last_path = { grid = grid, from = unit.cell, to = to, blocked = blocked, cells = path or {}, cost = cost or 0 }
  end
  return table.clone(last_path.cells), last_path.cost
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

---Puts a unit at the end of a path, and reports as much of the walk as the party sees.
---@param battle EmblemBattle
---@param unit Unit
---@param path Cell[]
function movement.place(battle, unit, path)
  if #path == 0 then return end
  local was_seen = battle:sees(unit.cell)
  unit.cell = path[#path]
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
  local path, cost = movement.path(battle, unit, to)
  local is_scouting = battle.data.fog and unit.side == "player"
  local known = is_scouting and list.to_set(battle:foes(unit))
  local ambusher = is_scouting and cut_at_ambush(battle, unit, path)
  unit.moved, unit.steps = true, (unit.steps or 0) + cost
  movement.place(battle, unit, path)
  if ambusher then battle:report(unit, { type = "emblem:ambushed" }) end

  local harmless = not ambusher
  for _, foe in ipairs(known and battle:foes(unit) or {}) do
    if known and not known[foe] then harmless = false end
  end
  for _, cell in ipairs(path) do
    if terrain.react(battle, cell, "on_cross", unit) then harmless = false end
  end
  if #path > 0 and terrain.react(battle, unit.cell, "on_stop", unit) then harmless = false end
  return harmless
end

return movement
