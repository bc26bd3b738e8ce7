-- The hero's steps, and all that walking into something can mean.
local combat = require("funcy.lib.combat")
local directions = require("funcy.lib.directions")
local figures = require("funcy.lib.figures")
local ground = require("funcy.lib.ground")
local items = require("funcy.lib.items")
local key = require("funcy.lib.key")
local list = require("core.lib.list")
local pack = require("funcy.lib.pack")
local quests = require("funcy.lib.quests")
local rl = require("riftloom")
local roster = require("funcy.lib.roster")
local rules = require("funcy.lib.rules")
local senses = require("funcy.lib.senses")
local skills = require("funcy.lib.skills")
local terrain = require("funcy.lib.terrain")

local movement = { KEY = "funcy:key" }

---@param floor funcy.Floor
---@return funcy.Item? key The one for this floor's lock.
function movement.key(floor)
  for _, item in ipairs(floor.hero.pack) do
    if item.lock == floor.data.number then return item end
  end
  return nil
end

---@param floor funcy.Floor
---@return integer? room The one that the hero is in.
local function room_of(floor)
  local width, cell = floor.data.width, floor.hero.cell
  local x, y = (cell - 1) % width + 1, math.floor((cell - 1) / width) + 1
  for index, room in ipairs(floor.data.rooms) do
    if x >= room.left and x <= room.right and y >= room.top and y <= room.bottom then return index end
  end
  return nil
end

---All that follows from the hero's being on a new cell.
---@param floor funcy.Floor
function movement.arrive(floor)
  local data, room = floor.data, room_of(floor)
  senses.look(floor)
  if room and room ~= data.room then skills.react(floor, "on_room") end
  data.room = room
  ground.spring(floor)
  if not data.ending then ground.glance(floor) end
end

---@param floor funcy.Floor
---@return funcy.Actor[] monsters Those that would strike a hero who stepped away.
function movement.guards(floor)
  local hero = floor.hero
  return list.filter(senses.adjacent_threats(floor), function(monster)
    return monster.target == hero.id
      and figures.record(monster).range == 1
      and not monster.loot
      and not figures.condition(hero, "hides")
  end)
end

---@param floor funcy.Floor
---@param offset integer
local function walk(floor, offset)
  local hero, data = floor.hero, floor.data
  if not floor:tile(hero.cell + offset).slides then
    for _, monster in ipairs(movement.guards(floor)) do
      if not data.ending then combat.strike(floor, monster, hero, { parting = true }) end
    end
  end
  local is_moving = not data.ending
  while is_moving do
    floor:move(hero, hero.cell + offset)
    movement.arrive(floor)
    local ahead = hero.cell + offset
    is_moving = not data.ending
      and floor:tile(hero.cell).slides
      and not floor:tile(ahead).solid
      and not roster.at(data, ahead)
  end
  hero.owed = (hero.owed or 0) + floor:tile(hero.cell).delay
end

---@param floor funcy.Floor
---@param cell Cell
local function open_door(floor, cell)
  local tile, door_key = floor:tile(cell), movement.key(floor)
  if tile.locked and door_key then
    pack.take(floor.hero, door_key)
    floor:say("funcy:log_unlocked", nil, "good")
  elseif tile.locked then
    local chance = figures.force_chance(floor.hero)
    local gives = floor.game:dice("funcy:locks"):chance(chance)
    senses.noise(floor, cell, rules.locks.noise_radius)
    floor:say(gives and "funcy:log_forced" or "funcy:log_door_holds", { chance = chance }, "warning")
    if not gives then return end
  end
  floor:set_tile(cell, tile.opens_to)
  floor:emit({ type = "funcy:swung", cell = cell })
end

---@param floor funcy.Floor
---@param cell Cell
local function dig(floor, cell)
  local left = ground.batter(floor, cell, items.record(pack.tool(floor.hero, "digs") --[[@as funcy.Item]]).digs)
  local line = not left and "funcy:log_unbreakable" or left > 0 and "funcy:log_dug" or "funcy:log_wall_broken"
  floor:say(line, { hp = left }, "muted")
end

---@param floor funcy.Floor
---@param direction funcy.Direction
---@return Refusal?
function movement.check(floor, direction)
  if not directions.exists(direction) then return "funcy:no_such_direction" end
  local hero, data = floor.hero, floor.data
  local to = hero.cell + directions.offset(data, direction)
  local other, tile = roster.at(data, to), terrain.at(data.seen, to)
  if other and other.side ~= "ally" and senses.notices(floor, other) then return nil end
  if tile.solid then return not tile.opens_to and not pack.tool(hero, "digs") and "funcy:blocked" or nil end
  return figures.condition(hero, "roots") and "funcy:rooted" or nil
end

---Steps, attacks, talks, opens or digs, and spends the hero's action if that takes one.
---@param floor funcy.Floor
---@param direction funcy.Direction
function movement.bump(floor, direction)
  local hero, data = floor.hero, floor.data
  local offset = directions.offset(data, direction)
  local to = hero.cell + offset
  local other, tile = roster.at(data, to), floor:tile(to)
  if other and other.side == "bystander" and data.shop then
    data.shop.open = true
    return
  elseif other and other.side == "bystander" then
    other.side, data.escort_goal = "ally", data.depth + rules.escort.descent
    quests.accept(floor, quests.ESCORT)
  elseif other and other.disguise then
    floor:unmask(other)
  elseif other and other.side == "monsters" then
    combat.strike(floor, hero, other)
  elseif tile.opens_to then
    open_door(floor, to)
  elseif tile.solid then
    dig(floor, to)
  else
    walk(floor, offset)
    local item = not data.activity and data.items[key(hero.cell)]
    local fixture = not data.activity and data.fixtures[key(hero.cell)]
    if item then floor:say("funcy:log_underfoot", { item = items.label(floor.journey, item) }) end
    if fixture and not fixture.used then
      floor:say("funcy:log_underfoot", { item = rl.get("funcy:fixture", fixture.id).name })
    end
  end
  floor:spend(hero)
end

return movement
