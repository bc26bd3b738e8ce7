-- The title screen, with the high scores.
local frame = require("core.lib.screen.frame")
local list = require("core.lib.list")
local looks = require("funcy.lib.looks")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")
local scores = require("funcy.lib.scores")
local w = require("core.lib.widgets")
local words = require("funcy.lib.screen.words")

---@class funcy.MenuUi
---@field digits? string The seed being typed.
---@field replacing? Command It would replace the saved run, and waits for a yes.

local MOST_DIGITS = 16
local COLUMNS = { { "rank", 22 }, { "score", 52 }, { "depth", 42 }, { "kills", 36 }, { "outcome", 182 } }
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
    if column == "outcome" then return w.small(table.concat(notes, ", "), OUTCOMES[entry.outcome]) end
    return w.text(tostring(column == "rank" and rank or entry[column]), column == "score" and "accent" or nil)
  end)
  local seed = type(entry.seed) == "number" and rl.text("funcy:seed_of", { seed = string.format("%d", entry.seed) })
  local details = list.filter({ entry.date ~= nil and tostring(entry.date):sub(1, 10), seed }, function(detail)
    return detail
  end)
  row.tooltip = details[1] and table.concat(details, " · ") or nil
  return row
end

---The portrait of each theme's boss, from the top of the dungeon down.
---@return Widget
local function masters()
  local themes = table.clone(rl.list("funcy:theme"))
  table.sort(themes, function(a, b)
    return a.depths[1] < b.depths[1]
  end)
  local portraits = list.map(themes, function(theme)
    local boss = theme.bosses[1] and rl.get("funcy:monster", theme.bosses[1])
    if not boss then return nil end
    local depth = w.small(rl.text("funcy:depth_of", { depth = theme.depths[2] }))
    local tooltip = rl.text(boss.name) .. "\n" .. rl.text(boss.description)
    return w.column({
      align = "center",
      gap = 2,
      tooltip = tooltip,
      words.portrait(looks.portrait(boss), 66, "enemy"),
      depth,
    })
  end)
  return w.row({ justify = "between", gap = 2, wrap = true, children = portraits })
end

---@param game Game
---@return Widget
local function records(game)
  local rows = list.map(scores.best((game.setup.files or {})[scores.FILE]), score_row)
  local heads = table_row(function(column)
    return w.small(rl.text("funcy:column_" .. column))
  end)
  heads.tooltip = rl.text("funcy:score_tip", rules.score)
  return w.panel({
    width = 410,
    w.heading(rl.text("funcy:masters")),
    masters(),
    { type = "divider" },
    w.heading(rl.text("funcy:high_scores")),
    rows[1] and heads or w.text(rl.text("funcy:no_scores"), "muted"),
    w.column({ gap = 5, children = rows }),
  })
end

---@param digits string
---@return Widget
local function keypad(digits)
  local keys = {}
  for digit = 1, 10 do
    local text = tostring(digit % 10)
    keys[digit] = {
      type = "button",
      id = "digit_" .. text,
      text = text,
      grow = 1,
      action = { type = "type", digits = digits .. text },
    }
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
      words.button("funcy:begin", { "funcy:give_up" }, { command = command, style = "primary" }),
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
  local fresh =
    { id = "new_run", action = { type = "begin", command = { type = "begin" } }, focus = not has_a_run(game) }
  fresh.style = not has_a_run(game) and "primary" or nil
  local daily = { action = { type = "begin", command = { type = "daily" } }, detail = game.setup.date }
  daily.sprite, daily.tooltip = "funcy:icons/wait", rl.text("funcy:daily_tip")
  local seeded =
    { sprite = "funcy:icons/map", action = { type = "type", digits = "" }, tooltip = rl.text("funcy:seed_tip") }
  local sight = { command = { type = "switch_sight" }, tooltip = rl.text("funcy:sight_tip") }
  sight.sprite = "funcy:icons/look"
  sight.detail = rl.text(game:profile().fast_sight and "funcy:sight_fast" or "funcy:sight_blocked")
  return w.panel({
    width = 350,
    w.row({ gap = 14, words.portrait(looks.ADVENTURER.portrait, 96), w.title(rl.text("funcy:campaign")) }),
    w.text(rl.text("funcy:premise", { depth = rules.floors.last_depth })),
    { type = "divider" },
    has_a_run(game) and words.button("funcy:continue", { "funcy:continue" }, resume),
    words.button("funcy:new_run", { "funcy:new_run" }, fresh),
    words.button("funcy:daily_run", { "funcy:daily_run" }, daily),
    words.button("funcy:seeded_run", { "funcy:seeded_run" }, seeded),
    words.button("funcy:sight", { "funcy:sight" }, sight),
    frame.menu_button(),
  })
end

---@param game Game
---@param _ any
---@param ui funcy.MenuUi
---@return Widget
function menu.draw(game, _, ui)
  local hero = w.icon(looks.ADVENTURER.sprite, 190, "ally")
  hero.at = { 0.42, 0.79 }
  return w.stack({
    { type = "image", sprite = "funcy:scenes/gate", grow = 1 },
    w.stack({
      width = 1280,
      height = 720,
      { type = "canvas", hero },
      w.row({ padding = 30, justify = "between", choices(game), records(game) }),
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
