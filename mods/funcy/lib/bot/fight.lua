-- How the skilled bot fights. It looks only at monsters in plain sight, and at what their cards show.
local combat = require("funcy.lib.combat")
local directions = require("funcy.lib.directions")
local figures = require("funcy.lib.figures")
local kit = require("funcy.lib.bot.kit")
local list = require("core.lib.list")
local routes = require("funcy.lib.routes")

-- Turns spent on a foe that never comes to blows, before the bot leaves it be.
local PATIENCE = 25

local fight = {}

---@param floor funcy.Floor
---@return Command?
function fight.heal(floor)
  return kit.legal(floor, { type = "skill", skill = "funcy:recuperate" }) or kit.use(floor, "funcy:heal_potion")
end

---@param floor funcy.Floor
---@param foes funcy.Actor[]
---@return integer damage The most that they could do in a turn.
local function danger(floor, foes)
  return list.sum(foes, function(foe)
    local reach = figures.record(foe).range + 1
    return floor:distance(foe.cell, floor.hero.cell) <= reach and combat.forecast(floor, foe, floor.hero) or 0
  end)
end

---@param floor funcy.Floor
---@param to Cell
---@return Command?
function fight.step_to(floor, to)
  return kit.legal(floor, { type = "move", direction = directions.towards(floor.data, floor.hero.cell, to) })
end

---@param floor funcy.Floor
---@param foes funcy.Actor[]
---@return Command?
local function dodge(floor, foes)
  local warner = list.find(foes, function(foe)
    return foe.warning and list.contains(foe.warning.cells, floor.hero.cell)
  end)
  if not warner then return nil end
  local walker = routes.walker(floor)
  for _, offset in ipairs(directions.offsets(floor.data)) do
    local to = routes.landing(walker, floor.hero.cell, offset)
    local is_clear = to
      and not list.contains(warner.warning.cells, to)
      and not floor:fighter_at(floor.hero.cell + offset)
    if to and is_clear then return fight.step_to(floor, to) end
  end
  return nil
end

---A fireball or a bomb, if a foe that deserves one is in line.
---@param floor funcy.Floor
---@param foe funcy.Actor
---@return Command?
local function blast(floor, foe)
  local here, width = floor.hero.cell, floor.data.width
  local is_in_line = (here - foe.cell) % width == 0
    or math.floor((here - 1) / width) == math.floor((foe.cell - 1) / width)
  local direction = directions.towards(floor.data, here, foe.cell)
  if not is_in_line or combat.flight(floor, directions.offset(floor.data, direction)) ~= foe.cell then return nil end
  local bomb, fireball = kit.slot(floor, "funcy:bomb"), kit.slot(floor, "funcy:fireball_scroll")
  if bomb and floor:distance(here, foe.cell) > 2 then return { type = "throw", slot = bomb, direction = direction } end
  local beats_a_blow = floor:distance(here, foe.cell) > 1 or combat.forecast(floor, floor.hero, foe) < 13
  return fireball and beats_a_blow and { type = "use", slot = fireball, direction = direction } or nil
end

---@param floor funcy.Floor
---@param foe funcy.Actor The nearest.
---@return Command?
local function spend_on(floor, foe)
  local is_adjacent = floor:distance(floor.hero.cell, foe.cell) == 1
  local shocks = not is_adjacent or combat.forecast(floor, floor.hero, foe) < figures.damage(foe, 16, "funcy:shock")
  return blast(floor, foe)
    or (shocks and kit.use(floor, "funcy:shock_scroll"))
    or (is_adjacent and not figures.condition(floor.hero, "hastes") and kit.use(floor, "funcy:speed_potion"))
    or nil
end

---@param floor funcy.Floor
---@param adjacent funcy.Actor[]
---@return Command?
local function strike(floor, adjacent)
  local hero = floor.hero
  local target = list.best(adjacent, function(foe)
    local blows = math.ceil(foe.hp / combat.forecast(floor, hero, foe))
    return combat.forecast(floor, foe, hero) / blows * (figures.is_boss(foe) and 3 or 1)
  end) --[[@as funcy.Actor]]
  return (#adjacent > 1 and kit.legal(floor, { type = "skill", skill = "funcy:cleave" }))
    or fight.step_to(floor, target.cell)
end

---@param floor funcy.Floor
---@param foe funcy.Actor
---@param spent integer Turns spent on it so far.
---@return Command?
local function close_in(floor, foe, spent)
  local distance = floor:distance(floor.hero.cell, foe.cell)
  local comes_to_us = figures.record(foe).range == 1 and not foe.loot and spent < 8
  if (comes_to_us and distance == 2) or figures.condition(floor.hero, "roots") then return { type = "wait" } end
  local path = routes.find(floor, function(cell)
    return floor:distance(cell, foe.cell) == 1
  end)
  return path and path[1] and fight.step_to(floor, path[#path])
end

---@param floor funcy.Floor
---@param foes funcy.Actor[]
---@param spent table<string, integer> For each foe, by id.
---@return Command? command Nil if they are best ignored.
function fight.choose(floor, foes, spent)
  local hero = floor.hero
  local nearest = list.best(foes, function(foe)
    local distance = floor:distance(hero.cell, foe.cell)
    return (distance == 1 or (spent[tostring(foe.id)] or 0) < PATIENCE) and -distance or nil
  end)
  local adjacent = list.filter(foes, function(foe)
    return floor:distance(hero.cell, foe.cell) == 1
  end)
  local is_desperate = hero.hp <= danger(floor, foes) * 1.5 + 2
  local command = (is_desperate and fight.heal(floor)) or dodge(floor, foes)
  if command or not nearest then return command end
  local is_worthy = figures.is_boss(nearest) or is_desperate or hero.hp * 4 < hero.max_hp
  command = is_worthy and spend_on(floor, nearest) or nil
  if command or adjacent[1] then return command or strike(floor, adjacent) end
  if hero.hp * 2 <= hero.max_hp and figures.is_boss(nearest) and fight.heal(floor) then return fight.heal(floor) end
  local id = tostring(nearest.id)
  spent[id] = (spent[id] or 0) + 1
  return close_in(floor, nearest, spent[id])
end

return fight
