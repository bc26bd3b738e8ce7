-- Arriving on a floor and leaving it: the plain arguments and result of the scene `funcy:floor`.
local journeys = require("funcy.lib.journey")
local key = require("funcy.lib.key")
local layout = require("funcy.lib.map.layout")
local list = require("core.lib.list")
local movement = require("funcy.lib.movement")
local open = require("funcy.lib.floor").open
local quests = require("funcy.lib.quests")
local rl = require("riftloom")
local roster = require("funcy.lib.roster")
local rules = require("funcy.lib.rules")
local shop = require("funcy.lib.shop")
local skills = require("funcy.lib.skills")
local stock = require("funcy.lib.map.stock")
local terrain = require("funcy.lib.terrain")
local turns = require("core.lib.turns")

---@alias funcy.Way "down"|"up"|"fall"|"death"|"quit"

---@class funcy.Escort
---@field hp integer
---@field goal integer A depth.

---@class funcy.FloorPlan
---@field depth integer
---@field hero? funcy.Hero A new one by default,
---@field kit? string made from this `funcy:kit`.
---@field journey? funcy.Journey A new one by default.
---@field escort? funcy.Escort
---@field climbing? boolean On the way up: half the monsters, and no boss or loot.
---@field resting? boolean A safe floor with a shop.
---@field no_pits? boolean The stairs are the only way off it.
---@field rows? string[] An empty map to use, in the symbols of tiles, with `@` for the hero.
---@field boss? string Which guards the floor, if any does. By default, one of the theme's.
---@field goal? string A locale key: what the title bar asks for, in place of the relic.
---@field retreat? string A locale key: what giving up means, on a floor that is not part of a scored run.

---@class funcy.FloorResult
---@field outcome "victory"|"defeat" Whether the hero got off the floor.
---@field way funcy.Way
---@field cause? string A locale key: what killed the hero.
---@field hero funcy.Hero
---@field journey funcy.Journey
---@field escort? funcy.Escort

local CAPTIVE, SHOPKEEPER, RELIC = "funcy:captive", "funcy:shopkeeper", "funcy:relic"

local passage = {}

rl.check("funcy:rules", function(record)
  local is_map, problem = pcall(layout.read, record.shop.map)
  return not is_map and tostring(problem):gsub("^.-:%d+: ", "") or nil, "shop.map"
end)

rl.check("funcy:theme", function(theme)
  local empty_handed, index = list.find(theme.bosses, function(id)
    return rl.get("funcy:monster", id).drops ~= RELIC
  end)
  local bearer = list.find(theme.bosses, function(id)
    return rl.get("funcy:monster", id).drops == RELIC
  end)
  if not (bearer and empty_handed) then return nil end
  return string.format("`%s` needs `drops: %q`, as `%s` has", empty_handed, RELIC, bearer), "bosses." .. index
end)

---From a stream of its own, so that adding a boss moves no other roll.
---@param floor funcy.Floor
---@return string
local function pick_boss(floor)
  local bosses = floor:theme().bosses
  return bosses[2] and floor.game:dice("funcy:boss_" .. floor.data.depth):pick(bosses) or bosses[1]
end

---@param floor funcy.Floor
---@param escort funcy.Escort
local function bring_escort(floor, escort)
  if floor.data.depth >= escort.goal then return quests.finish(floor, quests.ESCORT) end
  local cell = list.find(terrain.grid(floor.data):reach({ from = floor.hero.cell }), function(near)
    return near ~= floor.data.exit and floor:can_stand(CAPTIVE, near)
  end)
  if not cell then return quests.fail(floor, quests.ESCORT) end
  local captive = floor:place(CAPTIVE, cell, "ally")
  captive.hp, floor.data.escort_goal = math.min(escort.hp, captive.max_hp), escort.goal
end

---@param game Game
---@param data any
---@param plan funcy.FloorPlan
function passage.arrive(game, data, plan)
  local hero = plan.hero or journeys.hero(plan.kit)
  local journey = plan.journey or journeys.begin(game, hero)
  -- Each floor has streams of its own, so that nothing done before it can change it.
  local stream = string.format("%s_%d", plan.resting and "rest" or plan.climbing and "climb" or "depth", plan.depth)
  local rows = plan.rows or (plan.resting and rules.shop.map)
  local built = rows and layout.read(rows) or layout.generate(plan, game:dice("funcy:layout_" .. stream))
  journey.floors, journey.deepest = journey.floors + 1, math.max(journey.deepest, plan.depth)
  data.journey, data.number, data.depth, data.climbing = journey, journey.floors, plan.depth, plan.climbing
  data.theme, data.width, data.height = terrain.theme(plan.depth).id, built.width, built.height
  data.tiles, data.seen = built.tiles, terrain.UNSEEN.symbol:rep(#built.tiles)
  data.rooms, data.exit, data.last_id = built.rooms, built.exit, hero.id
  data.goal, data.retreat = plan.goal, plan.retreat
  data.actors, data.places, data.occupants, data.bosses, data.queue = {}, {}, {}, {}, {}
  data.items, data.traps, data.clouds, data.fixtures, data.worn_walls, data.prompts = {}, {}, {}, {}, {}, {}
  for _, trap in ipairs(built.traps) do
    data.traps[key(trap.cell)] = trap
  end
  hero.cell, hero.owed, hero.hurried = built.start, nil, nil
  roster.add(data, hero)

  local floor, dice = open(game, data), game:dice("funcy:stock_" .. stream)
  local boss = not rows and layout.is_guarded(plan) and (plan.boss or pick_boss(floor)) or nil
  turns.begin(floor, { "hero", "monsters" })
  if plan.resting then
    floor:place(SHOPKEEPER, rules.shop.keeper, "bystander")
    data.shop, data.seen = shop.create(floor, dice), terrain.apparent(data.tiles)
  elseif not rows then
    stock.fill(floor, plan, built, dice, boss)
  end
  if not plan.resting and journey.floors > 1 then skills.recharge(hero) end
  local is_new_theme = not plan.climbing and plan.depth == floor:theme().depths[1]
  game:emit({
    type = "funcy:arrived",
    depth = plan.depth,
    theme = data.theme,
    resting = plan.resting,
    is_new_theme = is_new_theme and not plan.resting,
    boss = boss,
  })
  if plan.escort then bring_escort(floor, plan.escort) end
  movement.arrive(floor)
  skills.react(floor, "on_arrival")
end

---@param floor funcy.Floor
---@return funcy.Actor? captive One that has been freed.
---@return boolean is_near Enough to take the stairs.
function passage.escort(floor)
  local captive = floor.data.escort_goal
    and list.find(floor.data.actors, function(who)
      return who.side == "ally"
    end)
  return captive, captive ~= nil and floor:distance(captive.cell, floor.hero.cell) <= rules.escort.stairs_range
end

---Ends the scene, once the floor has an `ending`.
---@param floor funcy.Floor
function passage.leave(floor)
  local hero, ending = floor.hero, floor.data.ending or {}
  local captive, is_near = passage.escort(floor)
  local survived = ending.way ~= "death" and ending.way ~= "quit"
  local comes_along = captive and (is_near or ending.way == "fall")
  if captive and survived and not comes_along then quests.fail(floor, quests.ESCORT) end
  list.remove(hero.pack, movement.key(floor))
  floor.game:pop({
    outcome = survived and "victory" or "defeat",
    way = ending.way,
    cause = ending.cause,
    hero = hero,
    journey = floor.journey,
    escort = captive and comes_along and { hp = captive.hp, goal = floor.data.escort_goal } or nil,
  })
end

return passage
