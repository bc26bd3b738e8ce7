-- The floor's screen: a header, the board and the log, the side panel, and any dialog over them.
local board = require("funcy.lib.screen.board")
local directions = require("funcy.lib.directions")
local frame = require("core.lib.screen.frame")
local inventory = require("funcy.lib.screen.inventory")
local list = require("core.lib.list")
local pack = require("funcy.lib.pack")
local passage = require("funcy.lib.passage")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")
local sheets = require("funcy.lib.screen.sheets")
local sidebar = require("funcy.lib.screen.sidebar")
local store = require("funcy.lib.screen.store")
local underfoot = require("funcy.lib.underfoot")
local w = require("core.lib.widgets")
local words = require("funcy.lib.screen.words")

local LOG_HEIGHT = 114
local PANELS = {
  pack = { key = "i", draw = inventory.draw },
  throw = { key = "t", draw = inventory.draw },
  skills = { key = "k", draw = sheets.skills },
  stats = { key = "r", draw = sheets.stats },
  history = { key = "m", draw = sheets.history },
  help = { key = "?", draw = sheets.help },
  quit = { key = "q", draw = sheets.quit },
}

local layout = {}

---@param floor funcy.Floor
---@param ui funcy.Ui
---@return string text
---@return Color? color
local function objective(floor, ui)
  local data = floor.data
  if ui.aiming then return rl.text("funcy:aiming"), "warning" end
  if ui.looking then return rl.text("funcy:looking"), "warning" end
  local captive, is_near = passage.escort(floor)
  if captive and not is_near and underfoot.what(floor) == "stairs" then
    return rl.text("funcy:captive_behind"), "warning"
  end
  if pack.find(floor.hero, underfoot.RELIC) then return rl.text("funcy:goal_return"), "accent" end
  local boss = data.bosses[1] and floor:fighter(data.bosses[1])
  if boss then return words.say("funcy:goal_boss", { name = floor:name(boss) }), "magic" end
  if captive then return rl.text("funcy:goal_escort", { depth = data.escort_goal }), nil end
  if data.goal then return rl.text(data.goal), nil end
  return rl.text("funcy:goal_relic", { depth = rules.floors.last_depth }), nil
end

---@param floor funcy.Floor
---@param ui funcy.Ui
---@return Widget
local function header(floor, ui)
  local data = floor.data
  local place = data.shop and rl.text("funcy:rest_floor") or rl.text(floor:theme().name)
  local goal = w.text(objective(floor, ui))
  goal.grow, goal.align = 1, "end"
  return w.row({
    gap = 12,
    w.title(place),
    w.text(rl.text("funcy:depth_and_turn", { depth = data.depth, turn = floor.journey.turns + 1 }), "muted"),
    goal,
    (ui.aiming or ui.looking) and words.button("funcy:cancel", { "escape" }, { action = { type = "close" } }) or false,
    frame.menu_button(),
  })
end

---@param panel string
---@return ButtonWidget
local function opener(panel)
  return words.button("funcy:" .. panel, { PANELS[panel].key }, { grow = 1, action = { type = "open", panel = panel } })
end

---@param floor funcy.Floor
---@return Widget
local function footer(floor)
  local unveil = { grow = 1, command = { type = "unveil" }, selected = floor.journey.unveiled }
  unveil.tooltip = rl.text("funcy:help_fov")
  local look = words.button("funcy:look", { "l" }, { grow = 1, action = { type = "look" } })
  return w.row({
    height = LOG_HEIGHT,
    align = "stretch",
    { type = "log", id = "log" },
    w.column({
      width = 336,
      gap = 3,
      w.row({ gap = 3, grow = 1, opener("pack"), opener("throw"), opener("skills") }),
      w.row({ gap = 3, grow = 1, opener("stats"), look, opener("history") }),
      w.row({ gap = 3, grow = 1, words.button("funcy:unveil", { "v" }, unveil), opener("help"), opener("quit") }),
    }),
  })
end

---@param ui funcy.Ui
---@return Widget[]
local function shortcuts(ui)
  local bound = list.map(ui.looking and {} or directions.ALL, function(direction)
    local action = { type = "direct", direction = direction }
    return {
      type = "shortcut",
      text = rl.text("funcy:" .. direction),
      keys = directions.KEYS[direction],
      action = action,
    }
  end)
  -- With no button to press, these keys still say why they do nothing.
  for key, type in pairs({ f = "interact", c = "close", x = "disarm", o = "explore", z = "rest" }) do
    table.insert(bound, { type = "shortcut", keys = { key }, command = { type = type } })
  end
  return bound
end

---@param floor funcy.Floor
---@param ui funcy.Ui
---@return Widget|false
local function dialog(floor, ui)
  local data, panel = floor.data, PANELS[ui.panel]
  if data.prompts[1] then return sheets.prompt(floor, data.prompts[1]) end
  if data.shop and data.shop.open then return store.draw(floor) end
  if not panel then return false end
  local title, body = panel.draw(floor, ui)
  local keys = ui.panel == "throw" and { "escape" } or { "escape", panel.key }
  local close = words.button("funcy:close", keys, { action = { type = "close" } })
  return w.dialog({ w.row({ justify = "between", gap = 24, w.title(title), close }), body })
end

---@param floor funcy.Floor
---@param ui funcy.Ui
---@return Widget
function layout.draw(floor, ui)
  local main = w.column({ grow = 1, gap = 8, header(floor, ui), board.draw(floor, ui), footer(floor) })
  local screen = w.row({ padding = 10, gap = 12, align = "stretch", main, sidebar.draw(floor, ui) })
  return w.stack({ list.extend(screen, shortcuts(ui)), dialog(floor, ui) })
end

return layout
