-- Travelling, exploring and resting: many of the hero's turns for one command, each an automatic step.
local directions = require("funcy.lib.directions")
local figures = require("funcy.lib.figures")
local ground = require("funcy.lib.ground")
local key = require("funcy.lib.key")
local movement = require("funcy.lib.movement")
local pack = require("funcy.lib.pack")
local rl = require("riftloom")
local routes = require("funcy.lib.routes")
local senses = require("funcy.lib.senses")
local underfoot = require("funcy.lib.underfoot")

---@class funcy.Activity
---@field type "travel"|"explore"|"rest"
---@field steps integer The automatic steps that it has cost, the monsters' included.
---@field to? Cell
---@field path? Cell[] The last step first.
---@field from? Cell Where the hero should be for the path to hold.
---@field disturbed? boolean

-- Well inside the engine's limit for one command.
local MOST_STEPS = 3000

local activities = {}

---Whether exploring would pick up or open what the player believes is on a cell.
---@param floor funcy.Floor
---@param cell Cell
---@return boolean
local function has_loot(floor, cell)
  local data, at = floor.data, key(cell)
  local item, fixture = data.items[at], data.fixtures[at]
  if item then return item.seen == true and not item.dropped and pack.has_room(floor.hero, item) end
  if fixture then return not fixture.used and not rl.get("funcy:fixture", fixture.id).offer end
  local who = data.occupants[at] and floor:fighter_at(cell)
  return who ~= nil and who.seen == true and pack.has_room(floor.hero, { id = who.disguise })
end

---@param floor funcy.Floor
---@param cell Cell
---@param is_furnished? boolean There is something on it, which might be loot.
---@return boolean
local function is_worth_a_visit(floor, cell, is_furnished)
  if not (routes.is_frontier(floor.data, cell) or is_furnished and has_loot(floor, cell)) then return false end
  local trap = ground.trap(floor, cell)
  return not (trap and trap.known)
end

---@param floor funcy.Floor
---@return Cell[]? path To the nearest loot or unseen ground.
function activities.exploration(floor)
  local furnished = {}
  for _, things in ipairs({ floor.data.items, floor.data.fixtures, floor.data.actors }) do
    for _, thing in pairs(things) do
      furnished[thing.cell] = true
    end
  end
  return routes.find(floor, function(cell)
    return is_worth_a_visit(floor, cell, furnished[cell])
  end)
end

---Whether waiting would mend anything.
---@param hero funcy.Hero
---@return boolean
function activities.needs_rest(hero)
  for _, skill in ipairs(hero.skills) do
    if skill.cooldown > 0 then return true end
  end
  return hero.statuses ~= nil or (hero.hp < hero.max_hp and pack.power(hero, "regenerates") ~= nil)
end

---@param floor funcy.Floor
---@param activity funcy.Activity
local function take_step(floor, activity)
  local path, hero = activity.path or {}, floor.hero
  local direction = directions.towards(floor.data, hero.cell, path[#path])
  if figures.condition(hero, "roots") then return floor:spend(hero) end
  movement.bump(floor, direction)
  if hero.cell == path[#path] then activity.from = table.remove(path) end
  if floor.data.shop and floor.data.shop.open then floor:disturb() end
end

---@type table<string, fun(floor: funcy.Floor, activity: funcy.Activity): boolean>
local ACTS = {
  travel = function(floor, activity)
    local other = floor:fighter_at(activity.to --[[@as Cell]])
    if activity.from ~= floor.hero.cell then
      activity.path, activity.from = routes.to(floor, activity.to), floor.hero.cell
    end
    if not (activity.path and activity.path[1]) then return false end
    if other and #activity.path == 1 then floor:disturb() end
    take_step(floor, activity)
    return true
  end,

  explore = function(floor, activity)
    local here, path = floor.hero.cell, activity.path
    if has_loot(floor, here) then
      underfoot.apply(floor)
      return true
    end
    if not (path and path[1] and activity.from == here and is_worth_a_visit(floor, path[1], true)) then
      activity.path, activity.from = activities.exploration(floor), here
    end
    if not (activity.path and activity.path[1]) then
      floor:say("funcy:explored", nil, "muted")
      return false
    end
    take_step(floor, activity)
    return true
  end,

  rest = function(floor)
    if not activities.needs_rest(floor.hero) then return false end
    floor:spend(floor.hero)
    return true
  end,
}

---Takes the first action at once. With a foe in view that is all, and it is animated like any other.
---@param floor funcy.Floor
---@param type "travel"|"explore"|"rest"
---@param to? Cell
function activities.begin(floor, type, to)
  local activity = { type = type, to = to, steps = 0 }
  floor.data.activity = not senses.threats(floor, 1)[1] and activity or nil
  if not ACTS[type](floor, activity) then floor.data.activity = nil end
end

---Takes the hero's next action, or stops.
---@param floor funcy.Floor
function activities.step(floor)
  local data = floor.data
  local activity, threat = assert(data.activity, "an activity is under way"), senses.threats(floor, 1)[1]
  if threat then floor:say("funcy:log_spotted", { name = floor:name(threat) }, "warning") end
  if threat or activity.disturbed or activity.steps > MOST_STEPS or not ACTS[activity.type](floor, activity) then
    data.activity = nil
  end
end

return activities
