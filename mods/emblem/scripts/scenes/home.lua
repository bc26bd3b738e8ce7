-- Home Base: the campaign's menu, where the profile is changed and runs begin.
local home = require("emblem.lib.run.screen.home")
local list = require("core.lib.list")
local rl = require("riftloom")
local slots = require("emblem.lib.run.slots")
local state = require("emblem.lib.run.state")

---@param game Game
---@return Slot
local function read(game)
  return slots.read(game:profile())
end

---@param game Game
---@return Slot
local function write(game)
  return slots.write(game:profile())
end

---Lists one command for each record of a kind.
---@param type string
---@param field string
---@return fun(): Command[]
local function each(type, field)
  return function()
    return list.map(rl.list("emblem:" .. field), function(record)
      return { type = type, [field] = record.id }
    end)
  end
end

---@type table<string, CommandRule>
local commands = {}

commands.pick_slot = {
  fields = { slot = "string" },
  list = function()
    return list.map(slots.NAMES, function(name)
      return { type = "pick_slot", slot = name }
    end)
  end,
  check = function(_, _, command)
    return not list.contains(slots.NAMES, command.slot) and "core:no_such_choice" or nil
  end,
  apply = function(game, _, command)
    game:profile().slot = command.slot
  end,
}

commands.pick_difficulty = {
  fields = { difficulty = "string" },
  list = each("pick_difficulty", "difficulty"),
  check = function(game, _, command)
    local difficulty = rl.records("emblem:difficulty")[command.difficulty]
    return not (difficulty and slots.is_open(read(game), difficulty)) and "emblem:home.not_open" or nil
  end,
  apply = function(game, _, command)
    write(game).difficulty = command.difficulty
  end,
}

commands.buy = {
  fields = { upgrade = "string" },
  list = each("buy", "upgrade"),
  check = function(game, _, command)
    local upgrade = rl.records("emblem:upgrade")[command.upgrade]
    if not upgrade then return "core:no_such_choice" end
    return slots.check_buy(read(game), upgrade)
  end,
  apply = function(game, _, command)
    slots.buy(write(game), rl.get("emblem:upgrade", command.upgrade))
  end,
}

commands.assign = {
  fields = { lord = "string", skill = "string" },
  list = function(game)
    local found = {}
    for _, lord in ipairs(state.economy.lords) do
      for _, skill in ipairs(slots.skills(read(game))) do
        found[#found + 1] = { type = "assign", lord = lord.unit, skill = skill }
      end
    end
    return found
  end,
  check = function(game, _, command)
    return slots.check_skill(read(game), command.lord, command.skill)
  end,
  apply = function(game, _, command)
    slots.toggle_skill(write(game), command.lord, command.skill)
  end,
}

commands.hear = {
  check = function(game)
    return #read(game).news == 0 and "core:no_such_choice" or nil
  end,
  apply = function(game)
    table.remove(write(game).news, 1)
  end,
}

commands.begin = {
  apply = function(game)
    local slot, skills = read(game), {}
    for _, lord in ipairs(state.economy.lords) do
      skills[lord.unit] = slots.chosen_skills(slot, lord.unit)
    end
    game:begin({
      slot = slots.current(game:profile()),
      difficulty = slots.difficulty(slot).id,
      options = { ranks = rl.copy(slot.ranks), skills = skills },
    })
  end,
}

return rl.scenes:define({
  -- The run that was just left may have been continued from the launcher.
  start = function(game)
    if list.contains(slots.NAMES, game.setup.slot) then game:profile().slot = game.setup.slot end
  end,

  commands = commands,

  view = function(game, _, ui)
    return home.draw(game, ui)
  end,

  input = function(_, _, ui, action)
    ui.confirming, ui.shelf = action.type == "confirm", action.shelf or ui.shelf
  end,
})
