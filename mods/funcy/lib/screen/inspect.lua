-- The side panel's middle: whatever the pointer is on, and the foes in view or else the gear, quests and finds.
local board = require("funcy.lib.screen.board")
local combat = require("funcy.lib.combat")
local figures = require("funcy.lib.figures")
local key = require("funcy.lib.key")
local list = require("core.lib.list")
local looks = require("funcy.lib.looks")
local mind = require("core.lib.mind")
local pack = require("funcy.lib.pack")
local quests = require("funcy.lib.quests")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")
local scenery = require("funcy.lib.screen.scenery")
local senses = require("funcy.lib.senses")
local terrain = require("funcy.lib.terrain")
local w = require("core.lib.widgets")
local words = require("funcy.lib.screen.words")

local MOST_FOES_LISTED, MOST_FINDS_LISTED = 5, 5

local WORN = list.filter(rl.list("funcy:category"), function(category)
  return category.slots > 0
end)
table.sort(WORN, function(a, b)
  return a.order < b.order
end)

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

---Of its next blow: the one that it has warned of, if any.
---@param floor funcy.Floor
---@param striker funcy.Actor
---@param target funcy.Actor
---@return integer damage
---@return integer chance
local function next_blow(floor, striker, target)
  local percent = striker.warning and striker.warning.percent
  if percent then return combat.forecast(floor, striker, target, { percent = percent }), 100 end
  return combat.forecast(floor, striker, target), figures.hit_chance(striker, target)
end

---@param floor funcy.Floor
---@param who funcy.Actor
---@return string
local function odds(floor, who)
  local hero = floor.hero
  local taken, risk = next_blow(floor, who, hero)
  return rl.text("funcy:odds", {
    dealt = combat.forecast(floor, hero, who),
    hit = figures.hit_chance(hero, who),
    taken = taken,
    risk = risk,
  })
end

---@param floor funcy.Floor
---@param text string A locale key.
---@param striker funcy.Actor
---@param target funcy.Actor
---@return Widget
local function forecast(floor, text, striker, target)
  local damage, chance = next_blow(floor, striker, target)
  local values = {
    damage = damage,
    chance = chance,
    attack = figures.attack(striker),
    armour = figures.armour(target),
    base = rules.combat.hit,
    step = rules.combat.hit_per_agi,
    agi = figures.agility(striker),
    other_agi = figures.agility(target),
    least = rules.combat.least_hit,
    most = rules.combat.most_hit,
  }
  local line = w.small(rl.text(text, values), striker == floor.hero and "good" or "warning")
  line.tooltip = rl.text(striker.warning and "funcy:warned_tip" or "funcy:forecast_tip", values)
  return line
end

---@param floor funcy.Floor
---@param who funcy.Actor
---@return Widget
local function creature(floor, who)
  local record, is_foe = figures.record(who), who.side == "monsters"
  local phase = who.mind and who.mind.phase and mind.phase(floor, who)
  local kind = phase and phase.name or record.faction and rl.get("funcy:faction", record.faction).name
  local values = { hp = who.hp, max = who.max_hp, attack = figures.attack(who), armour = record.armour }
  local figures_line, statuses = w.small(rl.text("funcy:creature_figures", values), "text"), words.statuses(who)
  figures_line.tooltip = rl.text("funcy:creature_figures_tip", { xp = figures.xp(who) })
  return w.column({
    gap = 4,
    w.row({
      words.portrait(looks.portrait(record), record.portrait and 68 or 52, "enemy"),
      w.column({
        grow = 1,
        gap = 2,
        w.text(rl.text(record.name), "accent"),
        kind and w.small(rl.text(kind), phase and "magic" or nil) or false,
        { type = "bar", value = who.hp, max = who.max_hp, height = 8, color = is_foe and "bad" or "good" },
        figures_line,
      }),
    }),
    is_foe and w.row({
      justify = "between",
      forecast(floor, "funcy:you_deal", floor.hero, who),
      forecast(floor, "funcy:it_deals", who, floor.hero),
    }),
    statuses[1] ~= nil and w.row({ wrap = true, gap = 6, children = statuses }),
    w.small(rl.text(record.description)),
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
  local surface = scenery.surfaces(floor)[tile.themed]
  local sprite = tile.over or (tile.sprites or surface.faces or surface.sprites)[1]
  table.insert(parts, entry(sprite, rl.text(tile.name), words.describe(tile)))
  return parts
end

---A square for each thing that can be worn, which opens the pack.
---@param floor funcy.Floor
---@return Widget
local function gear(floor)
  local journey, hero, squares = floor.journey, floor.hero, {}
  for _, category in ipairs(WORN) do
    local worn = pack.worn(hero, category.id)
    for index = 1, category.slots do
      local item = worn[index]
      local square = w.row({ style = "card", padding = 2, grow = 1, height = 54, justify = "center" })
      square.action = { type = "open", panel = "pack", slot = item and list.index_of(hero.pack, item) }
      if item then
        local sprite, team = looks.item_sprite(journey, item)
        square[1] = w.icon(sprite, 46, team)
        square[1].text = words.item(journey, item)
        square.tooltip = square[1].text .. "\n" .. words.about(journey, item)
      else
        square[1] = w.small(rl.text(category.name))
      end
      table.insert(squares, square)
    end
  end
  return w.row({ gap = 4, children = squares })
end

---@generic T: {cell: Cell}
---@param floor funcy.Floor
---@param things T[]
---@return T[] things
local function nearest_first(floor, things)
  local here, cells, places, ranks = floor.hero.cell, #floor.data.tiles + 1, #things + 1, {}
  -- In a crowd, numbers sort faster than a function would compare things.
  for place, thing in ipairs(things) do
    ranks[place] = (floor:distance(here, thing.cell) * cells + thing.cell) * places + place
  end
  table.sort(ranks)
  return list.map(ranks, function(rank)
    return things[rank % places]
  end)
end

---What has been seen on this floor and not yet taken or used. Pressing one walks there.
---@param floor funcy.Floor
---@return Widget[]
local function finds(floor)
  local data, journey, found = floor.data, floor.journey, {}
  ---@param item? funcy.Item
  local function add_item(item)
    if item and not item.dropped then table.insert(found, { cell = item.cell, item = item }) end
  end
  for _, item in pairs(data.items) do
    add_item(board.apparent_item(floor, item))
  end
  for _, who in ipairs(data.actors) do
    add_item(board.apparent_item(floor, nil, who))
  end
  for _, fixture in pairs(data.fixtures) do
    if not (fixture.used or terrain.at(data.seen, fixture.cell).unseen) then
      table.insert(found, { cell = fixture.cell, record = rl.get("funcy:fixture", fixture.id) })
    end
  end
  local exit = terrain.at(data.seen, data.exit)
  if exit.exit then table.insert(found, { cell = data.exit, record = exit }) end
  return list.map(nearest_first(floor, found), function(find, index)
    if index > MOST_FINDS_LISTED then return nil end
    local record, sprite, team, name, about = find.record, nil, nil, nil, nil
    if record then
      sprite, name, about = record.sprite or record.over, rl.text(record.name), words.describe(record)
    else
      sprite, team = looks.item_sprite(journey, find.item)
      name, about = words.item(journey, find.item), words.about(journey, find.item)
    end
    local action = { type = "press", cell = find.cell }
    return w.row({
      style = "card",
      padding = 2,
      action = action,
      tooltip = about,
      w.icon(sprite, 26, team),
      w.small(name, "text"),
    })
  end)
end

---@param floor funcy.Floor
---@return (Widget|false)[]
local function at_ease(floor)
  local rows = list.map(quests.list(floor.journey, "active"), function(quest)
    return entry(quest.icon, rl.text(quest.name), words.describe(quest))
  end)
  local found = finds(floor)
  table.insert(rows, 1, gear(floor))
  if not found[1] then return list.extend(rows, { w.small(rl.text("funcy:no_finds")) }) end
  return list.extend(rows, { w.small(rl.text("funcy:finds")), w.column({ gap = 3, children = found }) })
end

---The boss, or else the nearest foe, has a card, and the rest a line each.
---@param floor funcy.Floor
---@param pointed_at? Cell Whoever is there has a card already.
---@return (Widget|false)[]
local function surroundings(floor, pointed_at)
  local foes = nearest_first(floor, senses.threats(floor))
  if not foes[1] then return at_ease(floor) end
  local is_on_foe = list.find(foes, function(who)
    return who.cell == pointed_at
  end)
  local chief = not is_on_foe and (list.find(foes, figures.is_boss) or foes[1])
  local rows = { chief and creature(floor, chief) }
  for _, who in ipairs(foes) do
    if #rows > MOST_FOES_LISTED then break end
    local record = figures.record(who)
    local health = rl.text("funcy:hp_of", { hp = who.hp, max = who.max_hp })
    rows[#rows + 1] = who ~= chief
        and who.cell ~= pointed_at
        and w.row({
          tooltip = function()
            return rl.text(record.description) .. "\n" .. odds(floor, who)
          end,
          w.icon(record.sprite, 30, "enemy"),
          w.column({
            gap = 1,
            grow = 1,
            w.row({ justify = "between", w.small(rl.text(record.name), "text"), w.small(health) }),
            { type = "bar", value = who.hp, max = who.max_hp, height = 5, color = "bad" },
          }),
        })
      or nil
  end
  return rows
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
