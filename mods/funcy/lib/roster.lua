-- Who is on the floor. Two indexes make every look-up and change take constant time, however big the crowd.
local figures = require("funcy.lib.figures")
local key = require("funcy.lib.key")
local list = require("core.lib.list")

---Sides are "hero", "monsters", "ally" (a freed captive) and "bystander".
---@class funcy.Actor: Fighter, Afflictable
---@field hp integer
---@field max_hp integer
---@field definition? string A `funcy:monster`. The hero has none.
---@field depth? integer What its figures are scaled to.
---@field owed? integer Turns that it must sit out.
---@field alert? integer Turns for which it will go on hunting the hero.
---@field target? integer Whom it is after this turn.
---@field worthless? boolean It was summoned.
---@field unaligned? boolean It keeps out of its faction's feuds.
---@field halved? boolean It has split.
---@field disguise? string The item that it passes for,
---@field seen? boolean which the player has seen.
---@field loot? funcy.Item What it has stolen.
---@field quest? string What its death finishes.
---@field warning? funcy.Warning
---@field recovers? integer

local roster = {}

---@param data funcy.FloorData
---@param who funcy.Actor
function roster.add(data, who)
  table.insert(data.actors, who)
  data.places[key(who.id)], data.occupants[key(who.cell)] = #data.actors, who.id
  if figures.is_boss(who) then table.insert(data.bosses, who.id) end
end

---@param data funcy.FloorData
---@param who funcy.Actor
function roster.remove(data, who)
  local place, last = data.places[key(who.id)], table.remove(data.actors)
  if last ~= who then
    data.actors[place], data.places[key(last.id)] = last, place
  end
  data.places[key(who.id)], data.occupants[key(who.cell)] = nil, nil
  list.remove(data.bosses, who.id)
end

---Moves an actor. Anyone already there takes its place.
---@param data funcy.FloorData
---@param who funcy.Actor
---@param to Cell
function roster.move(data, who, to)
  local other = roster.at(data, to)
  data.occupants[key(who.cell)] = other and other.id
  if other then other.cell = who.cell end
  who.cell, data.occupants[key(to)] = to, who.id
end

---@param data funcy.FloorData
---@param id integer
---@return funcy.Actor?
function roster.find(data, id)
  return data.actors[data.places[key(id)]]
end

---@param data funcy.FloorData
---@param cell Cell
---@return funcy.Actor?
function roster.at(data, cell)
  local id = data.occupants[key(cell)]
  return id and data.actors[data.places[key(id)]]
end

---Fits hit points and the list of bosses to edited content.
---@param data funcy.FloorData
function roster.refit(data)
  for _, who in ipairs(data.actors) do
    local max_hp = who.definition and figures.max_hp(who) or who.max_hp
    if max_hp ~= who.max_hp then
      who.hp, who.max_hp = math.max(1, math.round(who.hp * max_hp / who.max_hp)), max_hp
    end
    if figures.is_boss(who) ~= list.contains(data.bosses, who.id) and not list.remove(data.bosses, who.id) then
      table.insert(data.bosses, who.id)
    end
  end
end

return roster
