-- The 3x3 grid of a squad. A set of its cells is a mask, in which slot n is bit n - 1.
local rl = require("riftloom")
local units = require("tinker.lib.units")

local LETTERS = { tank = "T", dps = "D", support = "S" }
local FRONT_FIRST = { 2, 1, 3, 5, 4, 6, 8, 7, 9 }
local BACK_FIRST = { 8, 7, 9, 5, 4, 6, 2, 1, 3 }

local formations = {}

formations.ROWS = { 7, 56, 448 }
formations.COLUMNS = { 73, 146, 292 }

---@param slot integer
---@return integer row 1 is the front.
---@return integer column
function formations.position(slot)
  return math.floor((slot - 1) / 3) + 1, (slot - 1) % 3 + 1
end

---@param mask integer
---@param slot integer
---@return boolean
function formations.has(mask, slot)
  return bit32.btest(mask, bit32.lshift(1, slot - 1))
end

---@param type any A `tinker:unit`.
---@param slot integer
---@return integer? mask
local function footprint_of(type, slot)
  local row, column = formations.position(slot)
  if row + type.depth > 4 or column + type.width > 4 then return nil end
  local mask = 0
  for back = 0, type.depth - 1 do
    mask = mask + bit32.lshift(bit32.lshift(1, type.width) - 1, slot - 1 + 3 * back)
  end
  return mask
end

---By a unit's type, and then its slot.
---@type table<string, table<integer, integer?>>
local FOOTPRINTS = {}
for _, type in ipairs(rl.list("tinker:unit")) do
  FOOTPRINTS[type.id] = {}
  for slot = 1, 9 do
    FOOTPRINTS[type.id][slot] = footprint_of(type, slot)
  end
end

---@param unit SquadUnit
---@param slot integer
---@return integer? mask The cells that it would fill from there. Nil if it would overhang.
function formations.footprint(unit, slot)
  return FOOTPRINTS[unit.type][slot]
end

---@param members SquadUnit[]
---@param slot integer
---@return SquadUnit?
function formations.unit_at(members, slot)
  for _, unit in ipairs(members) do
    local might_cover = slot >= unit.slot
    if might_cover and formations.has(formations.footprint(unit, unit.slot) or 0, slot) then return unit end
  end
  return nil
end

---@param members SquadUnit[] The unit itself, and `ignored`, do not get in the way.
---@param unit SquadUnit
---@param slot integer
---@param ignored? SquadUnit
---@return boolean
function formations.fits(members, unit, slot, ignored)
  local mask = formations.footprint(unit, slot)
  if not mask then return false end
  for _, other in ipairs(members) do
    local counts = other ~= unit and other ~= ignored
    if counts and bit32.btest(mask, formations.footprint(other, other.slot) or 0) then return false end
  end
  return true
end

---The frontmost free place for a tank, and the rearmost for any other.
---@param members SquadUnit[]
---@param unit SquadUnit
---@return integer? slot
function formations.free_slot(members, unit)
  for _, slot in ipairs(units.type(unit).role == "tank" and FRONT_FIRST or BACK_FIRST) do
    if formations.fits(members, unit, slot) then return slot end
  end
  return nil
end

---@param layout string
---@param placed SquadUnit[]
---@param unit SquadUnit
---@return integer? slot
local function marked_slot(layout, placed, unit)
  local letter = LETTERS[units.type(unit).role]
  for _, slot in ipairs(FRONT_FIRST) do
    if layout:sub(slot, slot) == letter and formations.fits(placed, unit, slot) then return slot end
  end
  return nil
end

---@param unit SquadUnit
---@return integer
local function area(unit)
  local type = units.type(unit)
  return type.width * type.depth
end

---Whether `arrange` would find room for all, which is the same in every formation.
---@param members SquadUnit[]
---@return boolean
function formations.has_room(members)
  local large, cells = {}, 0
  for _, unit in ipairs(members) do
    cells = cells + area(unit)
    if area(unit) > 1 then
      local trial = table.clone(unit)
      trial.slot = formations.free_slot(large, trial)
      if not trial.slot then return false end
      large[#large + 1] = trial
    end
  end
  return cells <= 9
end

---Gives each unit a slot: the large ones first, then those with a cell marked for their role, then the rest.
---@param members SquadUnit[]
---@param formation string
---@return SquadUnit[] placed In their first order, without any for which there was no room.
function formations.arrange(members, formation)
  local layout, placed = table.concat(rl.get("tinker:formation", formation).layout), {}
  local function place(unit, slot)
    unit.slot = slot
    if slot then placed[#placed + 1] = unit end
  end
  for _, unit in ipairs(members) do
    place(unit, area(unit) > 1 and formations.free_slot(placed, unit) or nil)
  end
  for _, unit in ipairs(members) do
    if area(unit) == 1 then place(unit, marked_slot(layout, placed, unit)) end
  end
  local kept = {}
  for _, unit in ipairs(members) do
    if not unit.slot then place(unit, formations.free_slot(placed, unit)) end
    if unit.slot then kept[#kept + 1] = unit end
  end
  return kept
end

return formations
