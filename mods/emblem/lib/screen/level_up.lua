-- What each unit that has just levelled up has gained.
local classes = require("emblem.lib.classes")
local list = require("core.lib.list")
local rl = require("riftloom")
local unit_card = require("emblem.lib.screen.unit_card")
local units = require("emblem.lib.units")
local w = require("core.lib.widgets")
local words = require("emblem.lib.screen.words")

local CARD_WIDTH, MOST_IN_A_ROW = 240, 3

local level_up = {}

---@param battle EmblemBattle
---@param unit Unit
---@param raised table<string, integer>
---@return Widget
local function card(battle, unit, raised)
  local stats, halves = units.stats(unit), { w.column({ grow = 1, gap = 0 }), w.column({ grow = 1, gap = 0 }) }
  for index, stat in ipairs(classes.GROWING) do
    local value = raised[stat] and rl.text("emblem:gain", { value = stats[stat], gain = raised[stat] }) or stats[stat]
    local figure = w.figure(rl.text("emblem:figure_" .. stat), value, nil, raised[stat] and "good" or "muted")
    table.insert(halves[index <= #classes.GROWING / 2 and 1 or 2], figure)
  end
  return w.card({
    width = CARD_WIDTH,
    gap = 4,
    w.row({
      unit_card.portrait(battle, unit, 52),
      w.column({
        gap = 0,
        w.heading(words.unit(unit)),
        w.text(rl.text("emblem:level", { level = words.level(unit.level, true) }), "good"),
      }),
    }),
    w.row({ gap = 18, children = halves }),
  })
end

---@param battle EmblemBattle
---@return Widget|false cards
function level_up.cards(battle)
  local cards = list.map(battle.data.level_ups or {}, function(entry)
    local unit = battle:unit(entry.unit)
    return unit and card(battle, unit, entry.raised)
  end)
  local width = math.min(#cards, MOST_IN_A_ROW) * (CARD_WIDTH + 8)
  return #cards > 0 and w.row({ wrap = true, width = width, justify = "center", children = cards })
end

---A layer over the board. It blocks nothing, and any press puts it away.
---@param battle EmblemBattle
---@param margin number The room to leave at the right.
---@return Widget|false
function level_up.popup(battle, margin)
  local cards, dismiss = level_up.cards(battle), { type = "dismiss" }
  return cards
    and w.row({
      wait = true,
      justify = "center",
      w.panel({
        id = "level_up",
        align = "center",
        w.title(rl.text("emblem:level_up")),
        cards,
        { type = "button", id = "dismiss", text = rl.text("emblem:continue"), keys = { "c" }, action = dismiss },
      }),
      w.row({ width = margin }),
    })
end

return level_up
