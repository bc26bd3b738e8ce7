-- The side panel's middle: whatever the pointer is on, and the foes in view or else the quests and gear.
local board = require("funcy.lib.screen.board")
local combat = require("funcy.lib.combat")
local figures = require("funcy.lib.figures")
local key = require("funcy.lib.key")
local list = require("core.lib.list")
local looks = require("funcy.lib.looks")
local quests = require("funcy.lib.quests")
local rl = require("riftloom")
local senses = require("funcy.lib.senses")
local terrain = require("funcy.lib.terrain")
local w = require("core.lib.widgets")
local words = require("funcy.lib.screen.words")

local MOST_FOES_LISTED = 5

local inspect = {}

---@param sprite string
---@param name string
---@param detail string
---@param team? Color
---@return Widget
local function entry(sprite, name, detail, team)
  return w.row({
    align = "start",
    w.icon(sprite, 34, team),
    w.column({ gap = 0, grow = 1, w.text(name), w.small(detail) }),
  })
end

---@param record any A trap or a fixture.
---@param is_spent? boolean
---@return Widget
local function furnishing(record, is_spent)
  return entry(record.sprite, rl.text(record.name), is_spent and rl.text("funcy:spent") or words.describe(record))
end

---@param floor funcy.Floor
---@param who funcy.Actor
---@return string
local function odds(floor, who)
  local hero = floor.hero
  return rl.text("funcy:odds", {
    dealt = combat.forecast(floor, hero, who),
    hit = figures.hit_chance(hero, who),
    taken = combat.forecast(floor, who, hero),
    risk = figures.hit_chance(who, hero),
  })
end

---@param floor funcy.Floor
---@param who funcy.Actor
---@return Widget
local function creature(floor, who)
  local record = figures.record(who)
  local notes = list.map(who.statuses or {}, function(status)
    return rl.text(rl.get("funcy:status", status.id).name)
  end)
  if record.faction then table.insert(notes, 1, rl.text(rl.get("funcy:faction", record.faction).name)) end
  local figures_line = { hp = who.hp, max = who.max_hp, attack = figures.attack(who), armour = record.armour }
  table.insert(notes, 1, rl.text("funcy:creature_figures", figures_line))
  return w.column({
    gap = 3,
    entry(record.sprite, rl.text(record.name), rl.text(record.description), "enemy"),
    { type = "bar", value = who.hp, max = who.max_hp, height = 6, color = "bad" },
    w.small(table.concat(notes, " · "), "text"),
    who.side == "monsters" and w.small(odds(floor, who), "warning"),
  })
end

---@param floor funcy.Floor
---@param cell Cell
---@return (Widget|false)[]
local function cell_card(floor, cell)
  local data, journey = floor.data, floor.journey
  local who, tile, trap = floor:fighter_at(cell), terrain.at(board.tiles(floor), cell), data.traps[key(cell)]
  local item, fixture = board.apparent_item(floor, data.items[key(cell)], who), data.fixtures[key(cell)]
  local parts = { who ~= nil and who ~= floor.hero and board.shows(floor, who) and creature(floor, who) }
  if item then
    local sprite, team = looks.item_sprite(journey, item)
    table.insert(parts, entry(sprite, words.item(journey, item), words.about(journey, item), team))
  end
  if tile.unseen then return list.extend(parts, { w.small(rl.text("funcy:unexplored")) }) end
  if fixture then table.insert(parts, furnishing(rl.get("funcy:fixture", fixture.id), fixture.used)) end
  if trap and trap.known then table.insert(parts, furnishing(rl.get("funcy:trap", trap.id), trap.disarmed)) end
  local sprite = tile.over or (tile.sprites or floor:theme()[tile.themed].sprites)[1]
  table.insert(parts, entry(sprite, rl.text(tile.name), words.describe(tile)))
  return parts
end

---@param floor funcy.Floor
---@return Widget[]
local function at_ease(floor)
  local journey = floor.journey
  local rows = list.map(quests.list(journey, "active"), function(quest)
    return entry(quest.icon, rl.text(quest.name), words.describe(quest))
  end)
  for _, item in ipairs(floor.hero.pack) do
    local sprite, team = looks.item_sprite(journey, item)
    if item.worn then
      local name = w.small(words.item(journey, item), "text")
      table.insert(rows, w.row({ tooltip = words.about(journey, item), w.icon(sprite, 26, team), name }))
    end
  end
  return list.extend(rows, { journey.floors == 1 and w.small(rl.text("funcy:hint")) or nil })
end

---@param floor funcy.Floor
---@param pointed_at? Cell Whoever is there has a card already.
---@return (Widget|false)[]
local function surroundings(floor, pointed_at)
  local foes, here = senses.threats(floor), floor.hero.cell
  table.sort(foes, function(a, b)
    local nearer = floor:distance(here, a.cell) - floor:distance(here, b.cell)
    return nearer < 0 or (nearer == 0 and a.id < b.id)
  end)
  if not foes[1] then return at_ease(floor) end
  if #foes == 1 then return { foes[1].cell ~= pointed_at and creature(floor, foes[1]) } end
  return list.map(foes, function(who, index)
    if index > MOST_FOES_LISTED then return nil end
    local record = figures.record(who)
    return w.row({
      tooltip = rl.text(record.description) .. "\n" .. odds(floor, who),
      w.icon(record.sprite, 28, "enemy"),
      w.column({
        gap = 1,
        grow = 1,
        w.row({ justify = "between", w.small(rl.text(record.name), "text"), w.small(tostring(who.hp)) }),
        { type = "bar", value = who.hp, max = who.max_hp, height = 5, color = "bad" },
      }),
    })
  end)
end

---@param floor funcy.Floor
---@param ui funcy.Ui
---@return Widget
function inspect.draw(floor, ui)
  local cell = ui.hover and ui.hover <= #floor.data.tiles and ui.hover or nil
  local children = cell and list.extend(cell_card(floor, cell), { { type = "divider" } }) or {}
  list.extend(children, surroundings(floor, cell))
  return w.column({ id = "inspect", style = "inset", grow = 1, scroll = true, gap = 6, children = children })
end

return inspect
