-- The hero's commands on the map.
local activities = require("funcy.lib.activities")
local cells = require("core.lib.cells")
local directions = require("funcy.lib.directions")
local ground = require("funcy.lib.ground")
local list = require("core.lib.list")
local movement = require("funcy.lib.movement")
local pack = require("funcy.lib.pack")
local rl = require("riftloom")
local routes = require("funcy.lib.routes")
local senses = require("funcy.lib.senses")
local skills = require("funcy.lib.skills")
local terrain = require("funcy.lib.terrain")
local underfoot = require("funcy.lib.underfoot")

---As a `CommandRule`, but given the floor.
---@class funcy.Command
---@field fields? table<string, FieldType>
---@field list? fun(floor: funcy.Floor): table[]
---@field check? fun(floor: funcy.Floor, command: any): Refusal?, table?
---@field apply fun(floor: funcy.Floor, command: any)

---@param floor funcy.Floor
---@return Cell?
local function door_to_close(floor)
  return (
    list.find(cells.beside(floor.data, floor.hero.cell), function(cell)
      return floor:tile(cell).closes_to and not floor:fighter_at(cell)
    end)
  )
end

---@param floor funcy.Floor
---@return funcy.Trap?
local function trap_to_disarm(floor)
  for _, cell in ipairs(list.extend(cells.beside(floor.data, floor.hero.cell), { floor.hero.cell })) do
    local trap = ground.trap(floor, cell)
    if trap and trap.known and not rl.get("funcy:trap", trap.id).cloud then return trap end
  end
  return nil
end

---@param floor funcy.Floor
---@return Refusal?
local function check_calm(floor)
  return senses.threats(floor, 1)[1] and "funcy:foe_in_view" or nil
end

---@type table<string, funcy.Command>
local commands = {}

commands.move = {
  fields = { direction = "string" },
  list = function()
    return directions.each({})
  end,
  check = function(floor, command)
    return movement.check(floor, command.direction)
  end,
  apply = function(floor, command)
    movement.bump(floor, command.direction)
  end,
}

commands.wait = {
  apply = function(floor)
    floor:spend(floor.hero)
  end,
}

commands.interact = { check = underfoot.check, apply = underfoot.apply }

commands.search = {
  apply = function(floor)
    if not ground.search(floor) then floor:say("funcy:log_found_nothing", nil, "muted") end
    floor:spend(floor.hero)
  end,
}

commands.close = {
  check = function(floor)
    return not door_to_close(floor) and "funcy:no_door" or nil
  end,
  apply = function(floor)
    local cell = door_to_close(floor) --[[@as Cell]]
    floor:set_tile(cell, floor:tile(cell).closes_to)
    floor:emit({ type = "funcy:swung", cell = cell })
    floor:spend(floor.hero)
  end,
}

commands.disarm = {
  check = function(floor)
    if not trap_to_disarm(floor) then return "funcy:no_trap" end
    return not pack.tool(floor.hero, "disarms") and "funcy:no_kit" or nil
  end,
  apply = function(floor)
    local trap = trap_to_disarm(floor) --[[@as funcy.Trap]]
    trap.disarmed = true
    pack.take(floor.hero, pack.tool(floor.hero, "disarms") --[[@as funcy.Item]])
    floor:say("funcy:log_disarmed", { trap = rl.get("funcy:trap", trap.id).name }, "good")
    floor:spend(floor.hero)
  end,
}

commands.skill = {
  fields = { skill = "string", direction = "string?" },
  list = function(floor)
    local found = {}
    for _, skill in ipairs(floor.hero.skills) do
      local _, script = skills.parts(skill)
      list.extend(found, script.aimed and directions.each({ skill = skill.id }) or { { skill = skill.id } })
    end
    return found
  end,
  check = function(floor, command)
    local skill = skills.learned(floor.hero, command.skill)
    if not skill then return "funcy:no_such_skill" end
    local _, script, rank = skills.parts(skill)
    if not script.use then return "funcy:automatic" end
    local refusal, values = skills.check_ready(skill)
    if refusal then return refusal, values end
    if (script.aimed or false) ~= directions.exists(command.direction) then return "funcy:no_such_direction" end
    return script.check and script.check(floor, rank.power, command.direction)
  end,
  apply = function(floor, command)
    local skill = skills.learned(floor.hero, command.skill) --[[@as funcy.Skill]]
    local _, script, rank = skills.parts(skill)
    skills.expend(skill)
    script.use(floor, rank.power, command.direction)
    floor:spend(floor.hero)
  end,
}

commands.travel = {
  fields = { to = "integer" },
  -- Any cell will do; listing them all would cost a search each.
  list = function(floor)
    return { { to = floor.data.exit } }
  end,
  check = function(floor, command)
    local tile = command.to >= 1 and terrain.at(floor.data.seen, command.to)
    local trap = tile and ground.trap(floor, command.to)
    if not tile or tile.unseen or command.to == floor.hero.cell then return "funcy:no_way" end
    return ((trap and trap.known) or not routes.to(floor, command.to)) and "funcy:no_way" or nil
  end,
  apply = function(floor, command)
    activities.begin(floor, "travel", command.to)
  end,
}

commands.explore = {
  check = function(floor)
    return check_calm(floor) or (not activities.exploration(floor) and "funcy:explored") or nil
  end,
  apply = function(floor)
    activities.begin(floor, "explore")
  end,
}

commands.rest = {
  check = function(floor)
    return check_calm(floor) or (not activities.needs_rest(floor.hero) and "funcy:no_need_to_rest") or nil
  end,
  apply = function(floor)
    activities.begin(floor, "rest")
  end,
}

commands.unveil = {
  apply = function(floor)
    floor.journey.unveiled, floor.journey.peeked = not floor.journey.unveiled or nil, true
    floor:say(floor.journey.unveiled and "funcy:log_unveiled" or "funcy:log_veiled", nil, "muted")
  end,
}

commands.quit = {
  -- It has a field and no list so that a bot that tries whatever is legal does not give up at once.
  fields = { confirmed = "boolean" },
  check = function(_, command)
    return not command.confirmed and "funcy:quit_question" or nil
  end,
  apply = function(floor)
    floor.data.ending = { way = "quit" }
  end,
}

return commands
