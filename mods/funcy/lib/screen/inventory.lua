-- The pack: a list, and a card for the item that is picked.
local effects = require("funcy.lib.effects")
local items = require("funcy.lib.items")
local list = require("core.lib.list")
local looks = require("funcy.lib.looks")
local pack = require("funcy.lib.pack")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")
local w = require("core.lib.widgets")
local words = require("funcy.lib.screen.words")

local ROW_HEIGHT, COLUMN_WIDTH = 42, 300

local inventory = {}

---One line of a list of items.
---@param journey funcy.Journey
---@param item funcy.Item
---@param note string|false At its right end.
---@param fields table
---@return BoxWidget
function inventory.row(journey, item, note, fields)
  local sprite, team = looks.item_sprite(journey, item)
  local rarity = words.rarity(journey, item)
  local name = w.text(words.item(journey, item), item.appraised and item.cursed and "bad" or rarity and rarity.color)
  name.grow = 1
  fields.style, fields.padding = "card", 4
  local grade = not note and rarity and rarity.rank > 0 and w.small(rl.text(rarity.name))
  return w.row(
    list.extend(fields, { w.icon(sprite, 32, team), name, note and w.small(note, "accent") or grade or false })
  )
end

---How wearing it would differ from what is worn now.
---@param hero funcy.Hero
---@param item funcy.Item
---@return string|false
function inventory.comparison(hero, item)
  local worn = items.category(item).slots == 1 and not item.worn and pack.displaced_by(hero, item)
  if not worn then return false end
  local figure = items.record(item).attack > 0 and "attack" or "armour"
  local change = items.record(item)[figure] + (item.bonus or 0) - items.record(worn)[figure] - (worn.bonus or 0)
  local values = { change = string.format("%+d", change), item = rl.text(items.record(worn).name) }
  return rl.text("funcy:compared_" .. figure, values)
end

---@param floor funcy.Floor
---@param text string
---@param keys Key[]
---@param command Command
---@param is_aimed? boolean
---@return ButtonWidget
local function verb(floor, text, keys, command, is_aimed)
  local refusal, values = pack.check_part_with(floor.hero.pack[command.slot]), nil
  if not is_aimed then
    refusal, values = floor.game:check(command)
  end
  return words.button(text, keys, {
    action = { type = is_aimed and "aim" or "submit", command = command },
    disabled = refusal ~= nil,
    tooltip = refusal and rl.text(refusal, values),
  })
end

---@param floor funcy.Floor
---@param slot integer
---@param is_throwing boolean
---@return ButtonWidget[] buttons The one that Enter presses is first.
local function verbs(floor, slot, is_throwing)
  local item = floor.hero.pack[slot]
  local category, record, buttons = items.category(item), items.record(item), {}
  if category.verb then
    local is_aimed = items.is_known(floor.journey, item) and effects.are_aimed(record.effects)
    buttons[1] = verb(floor, category.verb, { "funcy:use" }, { type = "use", slot = slot }, is_aimed)
  elseif category.slots > 0 then
    local type = item.worn and "unequip" or "equip"
    buttons[1] = verb(floor, "funcy:" .. type, { "funcy:equip", "funcy:use" }, { type = type, slot = slot })
  end
  local throw = verb(floor, "funcy:throw", { "funcy:throw" }, { type = "throw", slot = slot }, true)
  table.insert(buttons, is_throwing and 1 or #buttons + 1, throw)
  table.insert(buttons, verb(floor, "funcy:drop", { "funcy:drop" }, { type = "drop", slot = slot }))
  buttons[1].style = "primary"
  return buttons
end

---@param floor funcy.Floor
---@param item funcy.Item
---@param buttons ButtonWidget[]
---@return Widget
local function card(floor, item, buttons)
  local journey = floor.journey
  local sprite, team = looks.item_sprite(journey, item)
  local rarity, comparison = words.rarity(journey, item), inventory.comparison(floor.hero, item)
  local kind = rl.text(items.category(item).name)
  return w.column({
    style = "inset",
    width = 320,
    gap = 6,
    w.row({ justify = "center", w.icon(sprite, 128, team) }),
    w.heading(words.item(journey, item)),
    w.small(rarity and rl.text("funcy:rarity_and_kind", { rarity = rl.text(rarity.name), kind = kind }) or kind),
    w.text(words.about(journey, item)),
    comparison and w.small(comparison, "info"),
    { type = "spacer" },
    w.column({ gap = 4, children = buttons }),
  })
end

---@param floor funcy.Floor
---@param ui funcy.Ui
---@return string title
---@return Widget body
function inventory.draw(floor, ui)
  local carried, is_throwing = floor.hero.pack, ui.panel == "throw"
  local values = { used = pack.slots_used(floor.hero), slots = rules.hero.pack_slots }
  local title = rl.text(is_throwing and "funcy:throw_what" or "funcy:pack_title", values)
  if not carried[1] then return title, w.text(rl.text("funcy:pack_empty"), "muted") end
  local picked = math.min(ui.slot or 1, #carried)
  local buttons = verbs(floor, picked, is_throwing)
  local main = not buttons[1].disabled and buttons[1].action or { type = "pick", slot = picked }
  local rows = list.map(carried, function(item, slot)
    return inventory.row(floor.journey, item, item.worn == true and rl.text("funcy:worn"), {
      id = "slot_" .. slot,
      height = ROW_HEIGHT,
      selected = slot == picked,
      focus = slot == picked,
      action = { type = "pick", slot = slot },
    })
  end)
  for _ = values.used + 1, values.slots do
    table.insert(rows, w.row({ style = "inset", height = ROW_HEIGHT }))
  end
  local per_column = math.ceil(#rows / 2)
  local columns = list.map({ 1, per_column + 1 }, function(first)
    return w.column({ width = COLUMN_WIDTH, gap = 3, children = table.move(rows, first, first + per_column - 1, 1, {}) })
  end)
  ---@param keys Key[]
  ---@param slot integer
  local function picker(keys, slot)
    return { type = "shortcut", keys = keys, action = { type = "pick", slot = carried[slot] and slot or picked } }
  end
  return title,
    w.row({
      align = "stretch",
      height = 470,
      w.column({ id = "pack", scroll = true, w.row({ gap = 4, align = "start", children = columns }) }),
      card(floor, carried[picked], buttons),
      picker({ "funcy:north", "shift+tab" }, (picked - 2) % #carried + 1),
      picker({ "funcy:south", "tab" }, picked % #carried + 1),
      picker({ "left" }, picked - per_column),
      picker({ "right" }, picked + per_column),
      { type = "shortcut", keys = { "enter" }, action = main },
    })
end

return inventory
