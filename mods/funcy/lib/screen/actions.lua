-- A button for each thing that the hero can do now.
local frame = require("core.lib.screen.frame")
local list = require("core.lib.list")
local rl = require("riftloom")
local skills = require("funcy.lib.skills")
local underfoot = require("funcy.lib.underfoot")
local w = require("core.lib.widgets")
local words = require("funcy.lib.screen.words")

local HEIGHT = 44
local INTERACT_ICONS =
  { item = "funcy:icons/pack", fixture = "funcy:icons/alert", stairs = "funcy:terrain/stairs_down" }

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
    keys = record.key and { record.key },
    action = { type = script.aimed and "aim" or "submit", command = command },
    disabled = refusal ~= nil,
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
---@return ButtonWidget
local function advance(floor)
  local foe = floor:nearest_foe(floor.hero)
  if not foe then return order(floor, "funcy:explore", "funcy:icons/explore", { "o" }, { type = "explore" }) end
  return words.button("funcy:fight", { "g" }, {
    sprite = "funcy:icons/attack",
    action = { type = "press", cell = foe.cell },
    tooltip = rl.text("funcy:fight_tip"),
  })
end

---Uses what is underfoot, or else walks to the stairs.
---@param floor funcy.Floor
---@return ButtonWidget
local function interact(floor)
  local what = underfoot.what(floor)
  if not what then
    local travel = { type = "travel", to = floor.data.exit }
    return order(floor, "funcy:to_stairs", INTERACT_ICONS.stairs, { ">", "<" }, travel)
  end
  local button = order(floor, "funcy:interact_" .. what, INTERACT_ICONS[what], { "f", ">", "<" }, { type = "interact" })
  button.style = "primary"
  return button
end

---The row under the board.
---@param floor funcy.Floor
---@return Widget
function actions.bar(floor)
  local buttons = {
    advance(floor),
    interact(floor),
    order(floor, "funcy:wait", "funcy:icons/wait", { "." }, { type = "wait" }),
    order(floor, "funcy:rest", "funcy:icons/asleep", { "z" }, { type = "rest" }),
    order(floor, "funcy:search", "funcy:icons/search", { "e" }, { type = "search" }),
  }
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
  offer("funcy:close_door", "funcy:terrain/door_closed", { "c" }, "close")
  offer("funcy:disarm", "funcy:items/disarm_kit", { "x" }, "disarm")
  local usable = list.map(floor.hero.skills, function(skill)
    return select(2, skills.parts(skill)).use and actions.skill(floor, skill) or nil
  end)
  return w.column({ gap = 3, children = list.extend(rows, usable) })
end

return actions
