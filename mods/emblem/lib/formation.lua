-- Until its first order, the party can be arranged on the battle's start cells.
local list = require("core.lib.list")
local movement = require("emblem.lib.movement")

local formation = {}

---@param battle EmblemBattle
---@return Command[]
function formation.candidates(battle)
  local found = {}
  for _, cell in ipairs(battle.data.starts or {}) do
    for _, unit in ipairs(battle:side("player")) do
      found[#found + 1] = { type = "place", unit = unit.id, to = cell }
    end
  end
  return found
end

---@param battle EmblemBattle
---@param id integer
---@param to Cell
---@return Refusal?
function formation.check(battle, id, to)
  local starts, unit, other = battle.data.starts, battle:unit(id), battle:unit_at(to)
  if not starts then return "emblem:too_late_to_place" end
  if not unit or unit.side ~= "player" then return "emblem:not_your_unit" end
  if not list.contains(starts, to) or other == unit or (other and other.side ~= "player") then
    return "emblem:not_a_start"
  end
  local fits = movement.can_enter(battle, unit, to) and (not other or movement.can_enter(battle, other, unit.cell))
  return not fits and "emblem:out_of_reach" or nil
end

---Whoever stands there takes the unit's cell.
---@param battle EmblemBattle
---@param id integer
---@param to Cell
function formation.place(battle, id, to)
  local unit, other = assert(battle:unit(id)), battle:unit_at(to)
  if other then
    other.cell, other.post = unit.cell, unit.cell
  end
  unit.cell, unit.post = to, to
end

return formation
