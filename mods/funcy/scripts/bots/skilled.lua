-- Clears each floor and fights what it meets. It knows the remembered map, what is in sight, and its own pack.
local activities = require("funcy.lib.activities")
local directions = require("funcy.lib.directions")
local fight = require("funcy.lib.bot.fight")
local figures = require("funcy.lib.figures")
local ground = require("funcy.lib.ground")
local kit = require("funcy.lib.bot.kit")
local open = require("funcy.lib.floor").open
local pack = require("funcy.lib.pack")
local passage = require("funcy.lib.passage")
local rl = require("riftloom")
local routes = require("funcy.lib.routes")
local senses = require("funcy.lib.senses")
local skills = require("funcy.lib.skills")
local terrain = require("funcy.lib.terrain")
local underfoot = require("funcy.lib.underfoot")

local MOST_WAITS_FOR_ESCORT = 20

---@param floor funcy.Floor
---@param to Cell
---@return Command?
local function travel(floor, to)
  return kit.legal(floor, { type = "travel", to = to })
end

---@param floor funcy.Floor
---@return Command?
local function recover(floor)
  local hero = floor.hero
  local trap = ground.trap(floor, hero.cell)
  if trap and trap.known then
    local path = routes.find(floor, function(cell)
      return cell ~= hero.cell and not (ground.trap(floor, cell) or {}).known
    end)
    return path and fight.step_to(floor, path[#path])
  end
  local rest = pack.power(hero, "regenerates")
    and hero.hp * 10 < hero.max_hp * 9
    and kit.legal(floor, { type = "rest" })
  if rest then return rest end
  local charges = (skills.learned(hero, "funcy:recuperate") or {}).charges or 0
  return hero.hp * 100 <= hero.max_hp * (charges > 0 and 45 or 30) and fight.heal(floor) or nil
end

---Fixtures worth their price, and a captive to free.
---@param floor funcy.Floor
---@param memory table
---@return Command?
local function errand(floor, memory)
  local data, here = floor.data, floor.hero.cell
  for at, fixture in pairs(data.fixtures) do
    if not memory.tried[at] and not terrain.at(data.seen, fixture.cell).unseen and kit.wants(floor, fixture) then
      memory.tried[at] = fixture.cell == here or nil
      local command = fixture.cell == here and kit.legal(floor, { type = "interact" }) or travel(floor, fixture.cell)
      if command then return command end
    end
  end
  for _, who in ipairs(data.shop and {} or data.actors) do
    if who.side == "bystander" and not terrain.at(data.seen, who.cell).unseen then return travel(floor, who.cell) end
  end
  return nil
end

---@param floor funcy.Floor
---@param memory table
---@return Command?
local function take_stairs(floor, memory)
  local hero = floor.hero
  if hero.cell ~= floor.data.exit then return travel(floor, floor.data.exit) end
  local captive, is_near = passage.escort(floor)
  memory.waits = memory.waits + 1
  if captive and not is_near and memory.waits < MOST_WAITS_FOR_ESCORT then return { type = "wait" } end
  -- A charge that the next floor would waste is better spent now.
  local recuperate = skills.learned(hero, "funcy:recuperate")
  local is_full = recuperate and recuperate.charges == skills.parts(recuperate).charges
  return (is_full and kit.legal(floor, { type = "skill", skill = "funcy:recuperate" }))
    or kit.legal(floor, { type = "interact" })
end

---@param floor funcy.Floor
---@param is_watched boolean A foe that it has given up on is in view, so it must go a step at a time.
---@return Command?
local function explore(floor, is_watched)
  if not is_watched then return kit.legal(floor, { type = "explore" }) end
  local path = activities.exploration(floor)
  if path and figures.condition(floor.hero, "roots") then return { type = "wait" } end
  return path and (path[1] and fight.step_to(floor, path[#path]) or { type = "interact" })
end

---For when a boss has strayed, and there is nothing left to explore.
---@param floor funcy.Floor
---@param dice Dice
---@return Command
local function wander(floor, dice)
  local _, reached = routes.search(routes.walker(floor), floor.hero.cell)
  return travel(floor, dice:pick(reached) --[[@as Cell]])
    or kit.legal(floor, { type = "move", direction = dice:pick(directions.ALL) })
    or { type = "wait" }
end

return rl.bots:define({
  campaign = "funcy:funcy",
  choose = function(game, memory, dice)
    local floor = open(game, (select(2, game:scene())))
    local data = floor.data
    if data.prompts[1] then return kit.answer(floor) end
    if data.shop and data.shop.open then return kit.shop(floor) end
    if memory.floor ~= data.number then
      memory.floor, memory.spent, memory.tried, memory.waits = data.number, {}, {}, 0
    end
    local foes = senses.threats(floor)
    local command = foes[1] and fight.choose(floor, foes, memory.spent) or recover(floor) or kit.tidy(floor)
    local has_relic = pack.find(floor.hero, underfoot.RELIC)
    local knows_the_way = terrain.at(data.seen, data.exit).exit
    return command
      or (has_relic and knows_the_way and take_stairs(floor, memory))
      or explore(floor, foes[1] ~= nil)
      or errand(floor, memory)
      or (knows_the_way and knows_the_way ~= "sealed" and take_stairs(floor, memory))
      or wander(floor, dice)
  end,
})
