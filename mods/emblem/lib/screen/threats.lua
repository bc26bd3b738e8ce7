-- Where units could go and strike, as far as the player can foresee it.
local forecasts = require("emblem.lib.forecasts")
local list = require("core.lib.list")
local movement = require("emblem.lib.movement")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")

local threats = {}

---Where a unit could stand after its next move, as far as its mind would take it.
---@param battle EmblemBattle
---@param unit Unit
---@return Cell[]
function threats.next_reach(battle, unit)
  local reach = movement.grid(battle, unit):reach(movement.next_walk(battle, unit))
  return movement.foreseen(battle, unit, reach)
end

---@param struck table<Cell, boolean> Gains every cell in range of those.
---@param battle EmblemBattle
---@param unit Unit
---@param stands Cell[]
local function add_strikes(struck, battle, unit, stands)
  local width, height = battle.data.map.width, battle.data.map.height
  local in_range, longest = {}, 0
  for _, armament in ipairs(forecasts.armaments(battle, unit)) do
    longest = math.max(longest, math.min(armament.max, width + height))
    for distance = armament.min, math.min(armament.max, longest) do
      in_range[distance] = true
    end
  end
  for _, from in ipairs(stands) do
    local x, y = (from - 1) % width, math.floor((from - 1) / width)
    for down = math.max(-longest, -y), math.min(longest, height - 1 - y) do
      local rows = math.abs(down)
      for across = math.max(rows - longest, -x), math.min(longest - rows, width - 1 - x) do
        if in_range[rows + math.abs(across)] then struck[from + down * width + across] = true end
      end
    end
  end
end

---@param struck table<Cell, boolean>
---@param battle EmblemBattle
---@param unit Unit
---@return Cell[] cells Those where one of the unit's opponents stands or could stand.
local function open_to_foes(struck, battle, unit)
  local move_types, held, is_open, found = {}, {}, {}, {}
  for _, other in ipairs(battle.data.units) do
    if (other.side == "enemy") ~= (unit.side == "enemy") and battle:sees(other.cell) then
      held[other.cell] = true
      if not units.is_object(other) then move_types[#move_types + 1] = units.class(other).move_type end
    end
  end
  move_types[1] = move_types[1] or units.class(unit).move_type
  for cell, tile in ipairs(battle.data.map.tiles) do
    if is_open[tile] == nil then
      is_open[tile] = list.find(move_types, function(move_type)
        return terrain.cost(move_type, tile)
      end) ~= nil
    end
    if struck[cell] and (held[cell] or is_open[tile]) then found[#found + 1] = cell end
  end
  return found
end

---@param battle EmblemBattle
---@param unit Unit
---@param stands Cell[] The cells to strike from.
---@return Cell[]
function threats.from(battle, unit, stands)
  local struck = {}
  add_strikes(struck, battle, unit, stands)
  return open_to_foes(struck, battle, unit)
end

---@param battle EmblemBattle
---@return Cell[] cells Those that an enemy in sight could strike next turn.
function threats.danger(battle)
  local struck, enemies = {}, battle:side("enemy")
  for _, enemy in ipairs(enemies) do
    if battle:sees(enemy.cell) then add_strikes(struck, battle, enemy, threats.next_reach(battle, enemy)) end
  end
  return enemies[1] and open_to_foes(struck, battle, enemies[1]) or {}
end

return threats
