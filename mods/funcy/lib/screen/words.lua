-- Text and small widgets that several screens share.
local effects = require("funcy.lib.effects")
local figures = require("funcy.lib.figures")
local items = require("funcy.lib.items")
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")
local skills = require("funcy.lib.skills")
local w = require("core.lib.widgets")

local words = {}

---@param label funcy.Label
---@return string
function words.label(label)
  local name = rl.text(label.item)
  if label.bonus then name = rl.text("funcy:with_bonus", { item = name, bonus = label.bonus }) end
  return label.cursed and rl.text("funcy:with_curse", { item = name }) or name
end

---@param text string A locale key.
---@param values? table Numbers, locale keys and items' labels.
---@return string
function words.say(text, values)
  local shown = {}
  for name, value in pairs(values or {}) do
    if type(value) == "table" then
      shown[name] = value.item and words.label(value)
    elseif type(value) == "string" and rl.exists(value, "text") then
      shown[name] = rl.text(value)
    else
      shown[name] = value
    end
  end
  return rl.text(text, shown)
end

---@param journey funcy.Journey
---@param item funcy.Item
---@return string
function words.item(journey, item)
  local name = words.label(items.label(journey, item))
  return item.count and rl.text("funcy:with_count", { item = name, count = item.count }) or name
end

---@param record any A record with a `description`, and perhaps `effects` or a `reward`.
---@return string
function words.describe(record)
  local values = effects.values(record.effects or record.reward)
  for name, value in pairs(record) do
    if type(value) == "number" then values[name] = value end
  end
  values.brand = record.brand and record.brand.amount
  return rl.text(record.description, values)
end

---All that the player knows of an item.
---@param journey funcy.Journey
---@param item funcy.Item
---@return string
function words.about(journey, item)
  if not items.is_known(journey, item) then return rl.text("funcy:unknown_item") end
  local lines = { words.describe(items.record(item)) }
  if item.bonus then table.insert(lines, rl.text("funcy:enchanted_item", { bonus = item.bonus })) end
  if items.is_mysterious(journey, item) then
    table.insert(lines, rl.text("funcy:maybe_cursed"))
  elseif item.cursed then
    table.insert(
      lines,
      rl.text("funcy:cursed_item", { attack = rules.curses.attack, chance = rules.curses.status_chance })
    )
  end
  return table.concat(lines, " ")
end

---@param journey funcy.Journey
---@param item funcy.Item
---@return any? rarity Nil unless the player knows it.
function words.rarity(journey, item)
  local id = items.is_known(journey, item) and items.record(item).rarity
  return id and rl.get("funcy:rarity", id) or nil
end

---@param skill funcy.Skill
---@return string
function words.skill(skill)
  local record, _, rank = skills.parts(skill)
  return rl.text(record.description, rank)
end

---@param skill funcy.Skill
---@return string
function words.readiness(skill)
  local record, script = skills.parts(skill)
  if skill.cooldown > 0 then return rl.text("funcy:turns_left", { turns = skill.cooldown }) end
  if skill.charges then return rl.text("funcy:out_of", { value = skill.charges, max = record.charges }) end
  return rl.text(script.use and "funcy:ready" or "funcy:passive")
end

---@param text string A locale key.
---@param keys Key[]
---@param fields table Its `command` or `action`, and any more.
---@return ButtonWidget
function words.button(text, keys, fields)
  fields.type, fields.text, fields.keys = "button", rl.text(text), keys
  fields.id = fields.id or text
  return fields
end

---@param hero funcy.Hero
---@return string
function words.attack_tip(hero)
  local parts = { base = rules.hero.attack, str = hero.str, gear = figures.gear(hero, "attack"), might = hero.might }
  return rl.text("funcy:attack_tip", parts)
end

---A small picture and a word or figure, which its tooltip explains.
---@param sprite string
---@param text string
---@param tooltip string
---@param color? Color
---@return BoxWidget
function words.chip(sprite, text, tooltip, color)
  return w.row({ gap = 3, tooltip = tooltip, w.icon(sprite, 22), w.small(text, color or "text") })
end

---@param who funcy.Actor
---@return Widget[] chips
function words.statuses(who)
  return list.map(who.statuses or {}, function(status)
    local record = rl.get("funcy:status", status.id)
    local tip = rl.text("funcy:status_tip", { effect = words.describe(record), turns = status.turns })
    return words.chip(record.icon, rl.text(record.name) .. " " .. status.turns, tip, record.color)
  end)
end

---@param sprite string
---@param size number
---@param team? Color
---@return BoxWidget
function words.portrait(sprite, size, team)
  return w.row({ style = "card", padding = 2, w.icon(sprite, size, team) })
end

return words
