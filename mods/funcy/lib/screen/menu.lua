-- The title screen, with the high scores.
local frame = require("core.lib.screen.frame")
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")
local scores = require("funcy.lib.scores")
local w = require("core.lib.widgets")
local words = require("funcy.lib.screen.words")

---@class funcy.MenuUi
---@field digits? string The seed being typed.
---@field replacing? Command It would replace the saved run, and waits for a yes.

local MOST_DIGITS = 16
local COLUMNS =
  { { "rank", 28 }, { "score", 66 }, { "depth", 56 }, { "kills", 50 }, { "outcome", 190 }, { "date", 96 } }
local OUTCOMES = { won = "good", died = "bad", quit = "muted" }

local menu = { SLOT = "run" }

---@param cell fun(column: string): TextWidget
---@return Widget
local function table_row(cell)
  return w.row({
    children = list.map(COLUMNS, function(column)
      local text = cell(column[1])
      text.width = column[2]
      return text
    end),
  })
end

---@param entry funcy.Score
---@param rank integer
---@return Widget
local function score_row(entry, rank)
  local notes = { OUTCOMES[entry.outcome] and rl.text("funcy:outcome_" .. entry.outcome) }
  if entry.daily then table.insert(notes, rl.text("funcy:note_daily")) end
  if entry.peeked then table.insert(notes, rl.text("funcy:note_peeked")) end
  local row = table_row(function(column)
    if column == "outcome" then return w.text(table.concat(notes, ", "), OUTCOMES[entry.outcome]) end
    if column == "date" then return w.small(tostring(entry.date or ""):sub(1, 10)) end
    return w.text(tostring(column == "rank" and rank or entry[column]), column == "score" and "accent" or nil)
  end)
  row.tooltip = type(entry.seed) == "number" and rl.text("funcy:seed_of", { seed = string.format("%d", entry.seed) })
    or nil
  return row
end

---@param game Game
---@return Widget
local function high_scores(game)
  local rows = list.map(scores.best((game.setup.files or {})[scores.FILE]), score_row)
  local heads = table_row(function(column)
    return w.small(rl.text("funcy:column_" .. column))
  end)
  return w.panel({
    width = 570,
    w.heading(rl.text("funcy:high_scores")),
    rows[1] and heads or w.text(rl.text("funcy:no_scores"), "muted"),
    w.column({ gap = 7, children = rows }),
  })
end

---@param digits string
---@return Widget
local function keypad(digits)
  local keys = {}
  for digit = 1, 10 do
    local text = tostring(digit % 10)
    keys[digit] = { type = "button", text = text, grow = 1, action = { type = "type", digits = digits .. text } }
    keys[digit + 10] = { type = "shortcut", keys = { text }, action = keys[digit].action }
  end
  local begin = { type = "begin", command = { type = "begin", seed = tonumber(digits) } }
  return w.dialog({
    width = 560,
    w.title(rl.text("funcy:seeded_run")),
    w.row({ style = "inset", height = 52, w.heading(digits) }),
    w.row({ gap = 3, children = keys }),
    w.row({
      justify = "end",
      words.button("funcy:erase", { "backspace" }, { action = { type = "type", digits = digits:sub(1, -2) } }),
      words.button("funcy:cancel", { "escape" }, { action = { type = "cancel" } }),
      words.button("funcy:begin", { "enter" }, { action = begin, style = "primary", disabled = digits == "" }),
    }),
  })
end

---@param command Command
---@return Widget
local function confirmation(command)
  return w.dialog({
    width = 460,
    w.title(rl.text("funcy:replace_question")),
    w.text(rl.text("funcy:replace_warning")),
    w.row({
      justify = "end",
      words.button("funcy:cancel", { "escape" }, { action = { type = "cancel" } }),
      words.button("funcy:begin", { "y" }, { command = command, style = "primary" }),
    }),
  })
end

---@param game Game
---@return boolean
local function has_a_run(game)
  return (game.setup.saved or {})[menu.SLOT] == true
end

---@param game Game
---@return Widget
local function choices(game)
  local resume = { command = { type = "riftloom:continue", slot = menu.SLOT }, style = "primary", focus = true }
  local fresh = { action = { type = "begin", command = { type = "begin" } }, focus = not has_a_run(game) }
  fresh.style = not has_a_run(game) and "primary" or nil
  local daily = { action = { type = "begin", command = { type = "daily" } }, detail = game.setup.date }
  daily.tooltip = rl.text("funcy:daily_tip")
  local sight = { command = { type = "switch_sight" }, tooltip = rl.text("funcy:sight_tip") }
  sight.detail = rl.text(game:profile().fast_sight and "funcy:sight_fast" or "funcy:sight_blocked")
  return w.panel({
    width = 380,
    w.text(rl.text("funcy:premise", { depth = rules.floors.last_depth })),
    { type = "spacer" },
    has_a_run(game) and words.button("funcy:continue", { "c" }, resume),
    words.button("funcy:new_run", { "n" }, fresh),
    words.button("funcy:daily_run", { "d" }, daily),
    words.button("funcy:seeded_run", { "s" }, { action = { type = "type", digits = "" } }),
    words.button("funcy:sight", { "v" }, sight),
  })
end

---@param game Game
---@param _ any
---@param ui funcy.MenuUi
---@return Widget
function menu.draw(game, _, ui)
  local themes = table.clone(rl.list("funcy:theme"))
  table.sort(themes, function(a, b)
    return a.depths[1] < b.depths[1]
  end)
  local cast = list.map(themes, function(theme)
    return theme.bosses[1] and w.icon(rl.get("funcy:monster", theme.bosses[1]).sprite, 104, "enemy")
  end)
  table.insert(cast, 1, w.icon("funcy:units/hero", 104, "ally"))
  table.insert(cast, 2, w.title(rl.text("funcy:campaign")))
  table.insert(cast, 3, { type = "spacer" })
  return w.stack({
    w.column({
      padding = 14,
      align = "center",
      justify = "center",
      w.row({ width = 964, justify = "end", frame.menu_button() }),
      w.row({ width = 964, children = cast }),
      w.row({ align = "stretch", height = 440, gap = 14, choices(game), high_scores(game) }),
    }),
    ui.replacing and confirmation(ui.replacing) or ui.digits and keypad(ui.digits) or false,
  })
end

---@param game Game
---@param _ any
---@param ui funcy.MenuUi
---@param action Action
---@return Command?
function menu.input(game, _, ui, action)
  ui.digits = action.type == "type" and action.digits:sub(1, MOST_DIGITS) or nil
  ui.replacing = action.type == "begin" and has_a_run(game) and rl.copy(action.command) or nil
  return action.type == "begin" and not ui.replacing and action.command or nil
end

return menu
