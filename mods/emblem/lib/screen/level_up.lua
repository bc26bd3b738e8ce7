-- What each unit that has just levelled up has gained.
local classes = require("emblem.lib.classes")
local list = require("core.lib.list")
local rl = require("riftloom")
local sums = require("emblem.lib.screen.sums")
local unit_card = require("emblem.lib.screen.unit_card")
local units = require("emblem.lib.units")
local w = require("core.lib.widgets")
local words = require("emblem.lib.screen.words")

local CARD_WIDTH, MOST_IN_A_ROW = 240, 3
local GAINED = "#72d47430"

local level_up = {}

---@param battle EmblemBattle
---@param unit Unit
---@param raised table<string, integer>
---@return Widget
local function card(battle, unit, raised)
  local stats, halves = units.stats(unit), { w.column({ grow = 1, gap = 1 }), w.column({ grow = 1, gap = 1 }) }
  for index, stat in ipairs(classes.GROWING) do
    local value = raised[stat] and rl.text("emblem:gain", { was = stats[stat] - raised[stat], now = stats[stat] })
    table.insert(
      halves[index <= #classes.GROWING / 2 and 1 or 2],
      w.row({
        gap = 4,
        padding = 2,
        background = raised[stat] and GAINED,
        tooltip = sums.stat(unit, stat, stats[stat]),
        w.small(rl.text("emblem:figure_" .. stat), raised[stat] and "text"),
        { type = "spacer" },
        w.text(value or tostring(stats[stat]), value and "good" or "muted"),
      })
    )
  end
  return w.card({
    width = CARD_WIDTH,
    gap = 6,
    w.row({
      unit_card.portrait(battle, unit, 76),
      w.column({
        grow = 1,
        gap = 0,
        w.heading(words.unit(unit)),
        w.small(rl.text(units.class(unit).name)),
        w.text(rl.text("emblem:level", { level = words.level(unit.level, true) }), "good"),
      }),
    }),
    w.row({ gap = 10, children = halves }),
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
        {
          type = "button",
          id = "dismiss",
          text = rl.text("emblem:continue"),
          keys = { "emblem:continue" },
          action = dismiss,
        },
      }),
      w.row({ width = margin }),
    })
end

return level_up
