-- A button for each thing that the hero can do now.
local frame = require("core.lib.screen.frame")
local hints = require("funcy.lib.screen.hints")
local key = require("funcy.lib.key")
local list = require("core.lib.list")
local rl = require("riftloom")
local skills = require("funcy.lib.skills")
local underfoot = require("funcy.lib.underfoot")
local w = require("core.lib.widgets")
local words = require("funcy.lib.screen.words")

local HEIGHT = 44
local STAIRS = "funcy:terrain/stairs_down"

local actions = {}

---@param floor funcy.Floor
---@param skill funcy.Skill
---@return ButtonWidget
function actions.skill(floor, skill)
  local record, script = skills.parts(skill)
  local command = { type = "skill", skill = skill.id }
  local refusal, values = skills.check_ready(skill)
  if not refusal and not script.aimed then
    refusal, values = floor.game:check(command)
  end
  return {
    type = "button",
    id = skill.id,
    text = rl.text(record.name),
    sprite = record.icon,
    detail = words.readiness(skill),
    keys = record.control and { record.control },
    action = { type = script.aimed and "aim" or "submit", command = command },
    disabled = refusal ~= nil,
    hint = not refusal and hints.skill(floor, skill),
    tooltip = words.skill(skill) .. (refusal and "\n" .. rl.text(refusal, values) or ""),
  }
end

---@param floor funcy.Floor
---@param text string
---@param sprite string
---@param keys Key[]
---@param command Command
---@return ButtonWidget
local function order(floor, text, sprite, keys, command)
  local fields = { sprite = sprite, command = command, tooltip = rl.text(text .. "_tip") }
  return frame.guarded(floor.game, words.button(text, keys, fields))
end

---Fight, which does what a click on the nearest foe would; or Explore, when there is none.
---@param floor funcy.Floor
---@param foe? Fighter
---@return ButtonWidget
local function advance(floor, foe)
  if not foe then
    return order(floor, "funcy:explore", "funcy:icons/explore", { "funcy:explore" }, { type = "explore" })
  end
  return words.button("funcy:fight", { "funcy:fight" }, {
    sprite = "funcy:icons/attack",
    action = { type = "press", cell = foe.cell },
    tooltip = rl.text("funcy:fight_tip"),
  })
end

---Uses what is underfoot, or else walks to the stairs.
---@param floor funcy.Floor
---@param what? string
---@return ButtonWidget
local function interact(floor, what)
  if not what then
    local travel = { type = "travel", to = floor.data.exit }
    return order(floor, "funcy:to_stairs", STAIRS, { "funcy:stairs" }, travel)
  end
  local here = floor.hero.cell
  local sprite = what == "item" and "funcy:icons/pack"
    or what == "fixture" and rl.get("funcy:fixture", floor.data.fixtures[key(here)].id).sprite
    or floor:tile(here).over
    or STAIRS
  local keys = { "funcy:interact", "funcy:stairs" }
  local button = order(floor, "funcy:interact_" .. what, sprite, keys, { type = "interact" })
  button.style = "primary"
  return button
end

---The row under the board.
---@param floor funcy.Floor
---@return Widget
function actions.bar(floor)
  local foe, what = floor:nearest_foe(floor.hero), underfoot.what(floor)
  local buttons = {
    advance(floor, foe),
    interact(floor, what),
    order(floor, "funcy:wait", "funcy:icons/wait", { "funcy:wait" }, { type = "wait" }),
    order(floor, "funcy:rest", "funcy:icons/asleep", { "funcy:rest" }, { type = "rest" }),
    order(floor, "funcy:search", "funcy:icons/search", { "funcy:search" }, { type = "search" }),
  }
  buttons[1].hint, buttons[2].hint = hints.advance(floor, foe), not foe and hints.interact(floor, what)
  for index, button in ipairs(buttons) do
    button.grow, button.height = index <= 2 and 4 or 3, HEIGHT
  end
  return w.row({ gap = 4, children = buttons })
end

---The skills that can be used, and the commands that only sometimes apply.
---@param floor funcy.Floor
---@return Widget
function actions.extras(floor)
  local rows = {}
  local function offer(text, sprite, keys, type)
    local refusal = floor.game:check({ type = type })
    if not refusal or refusal == "funcy:no_kit" then
      table.insert(rows, order(floor, text, sprite, keys, { type = type }))
    end
  end
  offer("funcy:close_door", "funcy:terrain/door_closed", { "funcy:close_door" }, "close")
  offer("funcy:disarm", "funcy:items/disarm_kit", { "funcy:disarm" }, "disarm")
  local usable = list.map(floor.hero.skills, function(skill)
    return select(2, skills.parts(skill)).use and actions.skill(floor, skill) or nil
  end)
  return w.column({ gap = 3, children = list.extend(rows, usable) })
end

return actions
