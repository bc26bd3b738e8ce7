-- Where squads stand and walk.
local maps = require("tinker.lib.maps")
local rl = require("riftloom")

local TERRAIN = rl.records("tinker:terrain")
local abs, floor = math.abs, math.floor

local field = {}

---@param map GridSize
---@param a Cell
---@param b Cell
---@return integer
function field.distance(map, a, b)
  local width = map.width
  local across, down = abs((a - 1) % width - (b - 1) % width), abs(floor((a - 1) / width) - floor((b - 1) / width))
  return across > down and across or down
end

---@param battle TinkerBattle
---@return Grid
function field.grid(battle)
  battle.walkways = battle.walkways or maps.grid(battle.data.map)
  return battle.walkways
end

---@param battle TinkerBattle
---@param walker Squad
---@return Cell[]
local function others(battle, walker)
  local cells = {}
  for _, squad in ipairs(battle.data.squads) do
    if squad ~= walker then cells[#cells + 1] = squad.cell end
  end
  return cells
end

---Where a squad can stop, its own cell first. One that has not moved can always manage a single step.
---@param battle TinkerBattle
---@param squad Squad
---@param moves? integer In place of the points that it has left, as at the start of a turn.
---@return Cell[] cells
---@return table<Cell, integer> costs
function field.reach(battle, squad, moves)
  local budget = moves or squad.moves
  if budget == 0 then return { squad.cell }, { [squad.cell] = 0 } end
  local is_first_step = budget == 1 and (moves or not squad.moved)
  local query = { from = squad.cell, budget = is_first_step and 9 or budget, blocked = others(battle, squad) }
  query.with_costs = true
  local cells, costs = field.grid(battle):reach(query)
  if not is_first_step then return cells, costs end
  local steps, step_costs = {}, {}
  for _, cell in ipairs(cells) do
    local distance = field.distance(battle.data.map, squad.cell, cell)
    if distance <= 1 then
      steps[#steps + 1], step_costs[cell] = cell, distance
    end
  end
  return steps, step_costs
end

---What a squad could attack on its next turn, for `Grid:threat`.
---@param battle TinkerBattle
---@param squad Squad
---@return ThreatQuery[]
function field.threats(battle, squad)
  local moves, found = math.max(0, squad.speed - squad.slowed), {}
  local query =
    { from = squad.cell, budget = moves, blocked = others(battle, squad), min_range = 0, max_range = squad.range }
  if moves ~= 1 then return { query } end
  for index, cell in ipairs((field.reach(battle, squad, moves))) do
    found[index] = { from = cell, budget = 0, min_range = 0, max_range = squad.range }
  end
  return found
end

---@param battle TinkerBattle
---@param squad Squad
---@param to Cell
---@return Cell[]? path Nil unless it can walk there now.
---@return integer cost
function field.path(battle, squad, to)
  local map = battle.data.map
  if squad.moves == 0 or not maps.is_open(map, to) or battle:fighter_at(to) then return nil, 0 end
  if not squad.moved and field.distance(map, squad.cell, to) == 1 then
    return { to }, math.min(squad.moves, TERRAIN[map.tiles[to]].cost)
  end
  local query = { from = squad.cell, to = to, budget = squad.moves, blocked = others(battle, squad) }
  local path, cost = field.grid(battle):path(query)
  return path, cost or 0
end

---The percent of an attack's damage that a squad is spared on a cell.
---@param map TileMap
---@param squad Squad
---@param cell Cell
---@return integer
function field.guard(map, squad, cell)
  return math.min(100, squad.guard + TERRAIN[map.tiles[cell]].guard)
end

---A free cell on the enemy's side, as far from other squads as a few tries can find.
---@param battle TinkerBattle
---@param columns integer How far from the right edge it may be.
---@return Cell?
function field.entry(battle, columns)
  local map, dice, free = battle.data.map, battle.game:dice("tinker:map"), {}
  for x = map.width, 1, -1 do
    if x <= map.width - columns and #free > 0 then break end
    for cell = x, #map.tiles, map.width do
      if maps.is_open(map, cell) and not battle:fighter_at(cell) then free[#free + 1] = cell end
    end
  end
  local best, widest = nil, -1
  for _ = 1, 4 do
    local cell, room = dice:pick(free), map.width
    if not cell then return nil end
    for _, squad in ipairs(battle.data.squads) do
      room = math.min(room, field.distance(map, cell, squad.cell))
    end
    if room > widest then
      best, widest = cell, room
    end
  end
  return best
end

return field
