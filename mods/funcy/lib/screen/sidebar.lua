-- The side panel: the hero's state, what is being looked at, and a button for each command.
local figures = require("funcy.lib.figures")
local frame = require("core.lib.screen.frame")
local inspect = require("funcy.lib.screen.inspect")
local list = require("core.lib.list")
local looks = require("funcy.lib.looks")
local pack = require("funcy.lib.pack")
local progress = require("funcy.lib.progress")
local rl = require("riftloom")
local skills = require("funcy.lib.skills")
local underfoot = require("funcy.lib.underfoot")
local w = require("core.lib.widgets")
local words = require("funcy.lib.screen.words")

local WIDTH = 316

local sidebar = {}

---@param sprite string
---@param text string
---@param tooltip string
---@param color? Color
---@return Widget
local function chip(sprite, text, tooltip, color)
  return w.row({ gap = 3, tooltip = tooltip, w.icon(sprite, 20), w.small(text, color or "text") })
end

---@param hero funcy.Hero
---@return Widget|false
local function conditions(hero)
  local chips = list.map(hero.statuses or {}, function(status)
    local record = rl.get("funcy:status", status.id)
    return chip(record.icon, rl.text(record.name) .. " " .. status.turns, words.describe(record), record.color)
  end)
  local interval = pack.power(hero, "regenerates")
  if interval then
    local tip = rl.text("funcy:regenerating_tip", { turns = interval })
    table.insert(chips, chip("funcy:icons/regeneration", rl.text("funcy:regenerating"), tip, "good"))
  end
  if pack.wears_a_curse(hero) then
    table.insert(chips, chip("funcy:icons/cursed", rl.text("funcy:cursed"), rl.text("funcy:cursed_tip"), "magic"))
  end
  return chips[1] ~= nil and w.row({ wrap = true, gap = 6, children = chips })
end

---@param hero funcy.Hero
---@return Widget
local function vitals(hero)
  local reached, next_level = progress.threshold(hero.level), progress.threshold(hero.level + 1)
  local health = hero.hp * 3 <= hero.max_hp and "bad" or hero.hp * 3 <= hero.max_hp * 2 and "warning" or "good"
  return w.column({
    gap = 5,
    w.row({
      w.icon(looks.HERO, 60, "ally"),
      w.column({
        grow = 1,
        gap = 3,
        w.row({
          justify = "between",
          w.heading(rl.text("funcy:level", { level = hero.level })),
          w.text(rl.text("funcy:hp_of", { hp = hero.hp, max = hero.max_hp }), health),
        }),
        { type = "bar", value = hero.hp, max = hero.max_hp, height = 13, color = health },
        {
          type = "bar",
          value = math.max(0, hero.xp - reached),
          max = next_level - reached,
          height = 6,
          color = "info",
          tooltip = rl.text("funcy:xp_tip", { xp = hero.xp, next = next_level }),
        },
      }),
    }),
    w.row({
      justify = "between",
      chip(
        "funcy:items/short_sword",
        rl.text("funcy:attack_of", { attack = figures.attack(hero) }),
        rl.text("funcy:attack_tip")
      ),
      chip(
        "funcy:items/chain",
        rl.text("funcy:armour_of", { armour = figures.armour(hero) }),
        rl.text("funcy:armour_tip")
      ),
      chip("funcy:items/gold", rl.text("funcy:gold_of", { gold = hero.gold }), rl.text("funcy:gold_tip"), "accent"),
    }),
    conditions(hero),
  })
end

---@param floor funcy.Floor
---@param skill funcy.Skill
---@return ButtonWidget
function sidebar.skill_button(floor, skill)
  local record, script = skills.parts(skill)
  local command = { type = "skill", skill = skill.id }
  local refusal, values = skills.check_ready(skill)
  if not refusal and not script.aimed then
    refusal, values = floor.game:check(command)
  end
  return {
    type = "button",
    text = rl.text(record.name),
    detail = words.readiness(skill),
    keys = record.key and { record.key },
    action = { type = script.aimed and "aim" or "submit", command = command },
    disabled = refusal ~= nil,
    tooltip = words.skill(skill) .. (refusal and "\n" .. rl.text(refusal, values) or ""),
  }
end

---@param floor funcy.Floor
---@param text string
---@param keys Key[]
---@param command Command
---@return Widget
local function order(floor, text, keys, command)
  local button = words.button(text, keys, { id = text, command = command, grow = 1, tooltip = rl.text(text .. "_tip") })
  return frame.guarded(floor.game, button)
end

---Does what a click on the nearest foe would.
---@param floor funcy.Floor
---@return Widget?
local function fight_button(floor)
  local foe = floor:nearest_foe(floor.hero)
  if not foe then return nil end
  local fields = { grow = 1, action = { type = "press", cell = foe.cell }, tooltip = rl.text("funcy:fight_tip") }
  return words.button("funcy:fight", { "g" }, fields)
end

---@param floor funcy.Floor
---@return Widget
local function orders(floor)
  local data, what, rows = floor.data, underfoot.what(floor), {}
  for _, skill in ipairs(floor.hero.skills) do
    if select(2, skills.parts(skill)).use then table.insert(rows, sidebar.skill_button(floor, skill)) end
  end
  local function offer(text, keys, type)
    local refusal = floor.game:check({ type = type })
    local applies = not refusal or refusal == "funcy:no_kit"
    if applies then table.insert(rows, order(floor, text, keys, { type = type })) end
  end
  offer("funcy:close_door", { "c" }, "close")
  offer("funcy:disarm", { "x" }, "disarm")
  local main = what and order(floor, "funcy:interact_" .. what, { "f", ">", "<" }, { type = "interact" })
    or order(floor, "funcy:to_stairs", { ">", "<" }, { type = "travel", to = data.exit })
  main.style = what and "primary" or nil
  list.extend(rows, {
    w.row({ gap = 4, fight_button(floor) or order(floor, "funcy:explore", { "o" }, { type = "explore" }), main }),
    w.row({
      gap = 4,
      order(floor, "funcy:wait", { "." }, { type = "wait" }),
      order(floor, "funcy:rest", { "z" }, { type = "rest" }),
      order(floor, "funcy:search", { "e" }, { type = "search" }),
    }),
  })
  for _, row in ipairs(rows) do
    row.grow = nil
  end
  return w.column({ gap = 4, children = rows })
end

---@param floor funcy.Floor
---@param ui funcy.Ui
---@return Widget
function sidebar.draw(floor, ui)
  return w.panel({ width = WIDTH, gap = 7, vitals(floor.hero), inspect.draw(floor, ui), orders(floor) })
end

return sidebar
