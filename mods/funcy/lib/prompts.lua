-- Questions that hold up the game until the player answers. They queue in the state.
local directions = require("funcy.lib.directions")
local effects = require("funcy.lib.effects")
local list = require("core.lib.list")
local rl = require("riftloom")

---@class funcy.Option
---@field name string A locale key.
---@field detail? string A locale key.
---@field values? table For both.
---@field sprite? string
---@field effects funcy.Uses
---@field direction? funcy.Direction
---@field slot? integer

---@class funcy.Prompt
---@field title string A locale key.
---@field text string A locale key.
---@field values? table For both.
---@field sprite? string
---@field options funcy.Option[]

local prompts = {}

---@param floor funcy.Floor
---@param prompt funcy.Prompt
function prompts.ask(floor, prompt)
  table.insert(floor.data.prompts, rl.copy(prompt))
  floor:disturb()
end

---@param floor funcy.Floor
---@param record any The item that needs aiming.
function prompts.ask_direction(floor, record)
  prompts.ask(floor, {
    title = record.name,
    text = "funcy:choose_direction",
    options = list.map(directions.ALL, function(direction)
      return { name = "funcy:" .. direction, direction = direction, effects = rl.copy(record.effects) }
    end),
  })
end

---@param floor funcy.Floor
---@param index integer
---@return Refusal?
---@return table?
function prompts.check(floor, index)
  local prompt = floor.data.prompts[1]
  local option = prompt and prompt.options[index]
  if not option then return "funcy:no_such_option" end
  return effects.check(floor, option.effects)
end

---@param floor funcy.Floor
---@param index integer
function prompts.answer(floor, index)
  local prompt = table.remove(floor.data.prompts, 1)
  local option = prompt.options[index]
  local cause = { target = floor.hero, name = prompt.title, direction = option.direction, slot = option.slot }
  effects.apply(floor, option.effects, cause)
end

return prompts
