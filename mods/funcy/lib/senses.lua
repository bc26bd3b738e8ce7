-- What the hero sees and remembers, and whom each monster is after.
local figures = require("funcy.lib.figures")
local grid = require("riftloom.grid")
local key = require("funcy.lib.key")
local list = require("core.lib.list")
local rl = require("riftloom")
local roster = require("funcy.lib.roster")
local rules = require("funcy.lib.rules")
local terrain = require("funcy.lib.terrain")

-- Only a cache: while the hero stands still, the same cells are asked about many times.
local last = {}

local senses = {}

---@type table<string, table<string, boolean>>
local FEUDS = {}
for _, faction in ipairs(rl.list("funcy:faction")) do
  FEUDS[faction.id] = {}
end
for _, faction in ipairs(rl.list("funcy:faction")) do
  for _, rival in ipairs(faction.fights) do
    FEUDS[faction.id][rival], FEUDS[rival][faction.id] = true, true
  end
end

---The offsets at which a monster looks for a rival, nearest first.
---@type {dx: integer, dy: integer, distance: integer}[]
local AROUND = {}
for distance = 1, rules.monsters.feud_radius do
  for dy = -distance, distance do
    local dx = distance - math.abs(dy)
    table.insert(AROUND, { dx = dx, dy = dy, distance = distance })
    if dx > 0 then table.insert(AROUND, { dx = -dx, dy = dy, distance = distance }) end
  end
end

---@param floor funcy.Floor
---@return integer
local function radius(floor)
  return figures.condition(floor.hero, "sight") or rules.hero.sight
end

---@param floor funcy.Floor
---@return Cell[] cells Those that the hero sees now.
function senses.field(floor)
  local data, from = floor.data, floor.hero.cell
  if data.journey.fast_sight then return grid.area(data, from, { type = "diamond", radius = radius(floor) }) end
  return terrain.grid(data):sight(from, radius(floor))
end

---@param floor funcy.Floor
---@param cell Cell
---@return boolean
function senses.sees(floor, cell)
  local from, sight = floor.hero.cell, radius(floor)
  if floor.journey.fast_sight then return floor:distance(from, cell) <= sight end
  if last.tiles ~= floor.data.tiles or last.from ~= from or last.sight ~= sight or last.width ~= floor.data.width then
    last = { tiles = floor.data.tiles, width = floor.data.width, from = from, sight = sight, seen = {} }
  end
  if last.seen[cell] == nil then
    last.seen[cell] = floor:distance(from, cell) <= sight and floor:has_line(from, cell)
  end
  return last.seen[cell]
end

---Whether the hero sees an actor for what it is.
---@param floor funcy.Floor
---@param who funcy.Actor
---@return boolean
function senses.notices(floor, who)
  if who == floor.hero then return true end
  return not who.disguise and senses.sees(floor, who.cell) and not figures.condition(who, "hides")
end

---@param floor funcy.Floor
---@param most? integer
---@return funcy.Actor[] monsters Those in plain sight.
function senses.threats(floor, most)
  local found, width, sight = {}, floor.data.width, radius(floor)
  local here, column = floor.hero.cell, (floor.hero.cell - 1) % width
  for _, who in ipairs(floor.data.actors) do
    -- Most of a crowd is ruled out by its row or its column alone.
    local is_near = math.abs(who.cell - here) <= sight * (width + 1)
      and math.abs((who.cell - 1) % width - column) <= sight
    if is_near and who.side == "monsters" and senses.notices(floor, who) then found[#found + 1] = who end
    if #found == most then break end
  end
  return found
end

---Writes what is in sight into the hero's memory.
---@param floor funcy.Floor
function senses.look(floor)
  local data, byte, appearances = floor.data, string.byte, terrain.APPEARANCES
  local tiles, seen, lying = data.tiles, data.seen, data.items
  local parts, copied = nil, 0
  for _, cell in ipairs(senses.field(floor)) do
    local appearance = appearances[byte(tiles, cell)]
    if appearance ~= byte(seen, cell) then
      parts = parts or {}
      parts[#parts + 1] = seen:sub(copied + 1, cell - 1)
      parts[#parts + 1], copied = string.char(appearance), cell
    end
    local item = lying[key(cell)]
    if item then item.seen = true end
  end
  if parts then data.seen = table.concat(parts) .. seen:sub(copied + 1) end
  for _, who in ipairs(data.actors) do
    if who.disguise and not who.seen then who.seen = senses.sees(floor, who.cell) or nil end
  end
end

---@param floor funcy.Floor
---@param monster funcy.Actor
---@param range integer
---@return funcy.Actor? rival The nearest in sight: of a hostile faction, or the hero's ally.
local function nearest_rival(floor, monster, range)
  local data = floor.data
  local feuds = not monster.unaligned and FEUDS[figures.record(monster).faction]
  for _, near in ipairs(AROUND) do
    if near.distance > range then return nil end
    local other = roster.at(data, monster.cell + near.dy * data.width + near.dx)
    if other and other.definition and not other.disguise then
      local is_rival = other.side == "ally" or (feuds and not other.unaligned and feuds[figures.record(other).faction])
      local is_near = is_rival and floor:distance(monster.cell, other.cell) == near.distance
      if is_near and floor:has_line(monster.cell, other.cell) then return other end
    end
  end
  return nil
end

---@param monster funcy.Actor
---@param turns? integer
function senses.alert(monster, turns)
  if monster.side == "monsters" then monster.alert = math.max(monster.alert or 0, turns or rules.monsters.memory) end
end

---Which monsters have any rival on the floor, so that the others need not look for one.
---@param floor funcy.Floor
---@return table<string, boolean> wary By definition.
function senses.wariness(floor)
  local kinds, wary, has_ally = {}, {}, false
  for _, who in ipairs(floor.data.actors) do
    has_ally = has_ally or who.side == "ally"
    if who.definition and wary[who.definition] == nil then
      wary[who.definition], kinds[#kinds + 1] = false, figures.record(who)
    end
  end
  for _, kind in ipairs(kinds) do
    local feuds = FEUDS[kind.faction]
    for _, other in ipairs(kinds) do
      if has_ally or (feuds and feuds[other.faction]) then wary[kind.id] = true end
    end
  end
  return wary
end

---Picks a monster's target for this turn: the hero, unless a rival is nearer.
---@param floor funcy.Floor
---@param monster funcy.Actor
---@param is_wary boolean
function senses.perceive(floor, monster, is_wary)
  local hero, range = floor.hero, rules.monsters.feud_radius
  local distance = floor:distance(monster.cell, hero.cell)
  monster.target = nil
  if not monster.alert and distance > rules.monsters.stir_radius then return end
  local is_hidden = figures.condition(hero, "hides")
  if not is_hidden and distance <= rules.monsters.sight and floor:has_line(monster.cell, hero.cell) then
    senses.alert(monster)
  elseif monster.alert then
    monster.alert = monster.alert > 1 and monster.alert - 1 or nil
  end
  if monster.alert and not is_hidden then
    monster.target, range = hero.id, math.min(range, distance - 1)
  end
  local rival = is_wary and not monster.disguise and nearest_rival(floor, monster, range)
  if rival then monster.target = rival.id end
end

---Draws every monster within a radius, for as long as the walk might take.
---@param floor funcy.Floor
---@param cell Cell
---@param range integer
function senses.noise(floor, cell, range)
  for _, who in ipairs(floor.data.actors) do
    if floor:distance(cell, who.cell) <= range then senses.alert(who, range + rules.monsters.memory) end
  end
end

---@param floor funcy.Floor
---@return funcy.Actor[] monsters Those next to the hero that the hero can see.
function senses.adjacent_threats(floor)
  local width, here = floor.data.width, floor.hero.cell
  return list.map({ here - width, here - 1, here + 1, here + width }, function(cell)
    local who = roster.at(floor.data, cell)
    return who and who.side == "monsters" and senses.notices(floor, who) and who or nil
  end)
end

return senses
