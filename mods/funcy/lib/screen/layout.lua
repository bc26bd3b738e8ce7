-- The floor's screen: a header, the board and its buttons, the side panel, and any dialog over them.
local actions = require("funcy.lib.screen.actions")
local board = require("funcy.lib.screen.board")
local directions = require("funcy.lib.directions")
local frame = require("core.lib.screen.frame")
local hints = require("funcy.lib.screen.hints")
local inventory = require("funcy.lib.screen.inventory")
local list = require("core.lib.list")
local pack = require("funcy.lib.pack")
local passage = require("funcy.lib.passage")
local question = require("funcy.lib.screen.question")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")
local sheets = require("funcy.lib.screen.sheets")
local sidebar = require("funcy.lib.screen.sidebar")
local store = require("funcy.lib.screen.store")
local underfoot = require("funcy.lib.underfoot")
local w = require("core.lib.widgets")
local words = require("funcy.lib.screen.words")

-- Each has a control of the same name.
local PANELS = {
  pack = inventory.draw,
  throw = inventory.draw,
  skills = sheets.skills,
  stats = sheets.stats,
  history = sheets.history,
  help = sheets.help,
  quit = sheets.quit,
  unveil = sheets.unveil,
}
-- With no button to press, these controls still say why they do nothing.
local ALWAYS_BOUND =
  { interact = "interact", close_door = "close", disarm = "disarm", explore = "explore", rest = "rest" }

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
  local clock = w.text(rl.text("funcy:depth_and_turn", { depth = data.depth, turn = floor.journey.turns + 1 }), "muted")
  clock.tooltip = rl.text("funcy:depth_and_turn_tip")
  return w.row({
    gap = 12,
    w.title(place),
    clock,
    goal,
    (ui.aiming or ui.looking) and words.button("funcy:cancel", { "escape" }, { action = { type = "close" } }) or false,
    frame.menu_button(),
  })
end

---@param panel string
---@param sprite? string
---@return ButtonWidget
local function opener(panel, sprite)
  local fields = { id = "open_" .. panel, sprite = sprite, action = { type = "open", panel = panel } }
  return words.button("funcy:" .. panel, { "funcy:" .. panel }, fields)
end

---What takes no turn.
---@param floor funcy.Floor
---@return Widget
local function toolbar(floor)
  local unveil = { sprite = "funcy:icons/map", command = { type = "unveil" }, selected = floor.journey.unveiled }
  unveil.tooltip = rl.text("funcy:unveil_tip")
  local keys = { "funcy:unveil" }
  -- It looks like an ordinary map, so the first press asks. Its key is a shortcut, which does not.
  if not floor.journey.peeked then
    unveil.command, unveil.action, keys = nil, { type = "open", panel = "unveil" }, {}
  end
  local buttons = {
    opener("pack", "funcy:icons/pack"),
    opener("throw", "funcy:items/bomb"),
    opener("skills", "funcy:items/tome"),
    opener("stats", "funcy:icons/str"),
    words.button("funcy:look", { "funcy:look" }, { sprite = "funcy:icons/look", action = { type = "look" } }),
    not floor.data.retreat and words.button("funcy:unveil", keys, unveil),
    opener("history"),
    opener("help"),
    opener("quit"),
  }
  buttons[1].hint = hints.pack(floor)
  for _, button in ipairs(buttons) do
    if button then button.style = "flat" end
  end
  return w.row({ justify = "between", gap = 0, children = buttons })
end

---@param floor funcy.Floor
---@param ui funcy.Ui
---@return Widget[]
local function shortcuts(floor, ui)
  local bound = list.map(ui.looking and {} or directions.ALL, function(direction)
    local action = { type = "direct", direction = direction }
    return {
      type = "shortcut",
      text = rl.text("funcy:" .. direction),
      keys = { "funcy:" .. direction },
      action = action,
    }
  end)
  for control, type in pairs(ALWAYS_BOUND) do
    table.insert(bound, { type = "shortcut", keys = { "funcy:" .. control }, command = { type = type } })
  end
  if not (floor.data.retreat or floor.journey.peeked) then
    local text = rl.text("funcy:unveil")
    table.insert(bound, { type = "shortcut", text = text, keys = { "funcy:unveil" }, command = { type = "unveil" } })
  end
  return bound
end

---@param floor funcy.Floor
---@return boolean
local function is_shopping(floor)
  return floor.data.shop ~= nil and floor.data.shop.open == true
end

---@param floor funcy.Floor
---@param ui funcy.Ui
---@return Widget|false
local function dialog(floor, ui)
  local data, panel = floor.data, PANELS[ui.panel]
  if data.prompts[1] then return question.draw(floor, data.prompts[1]) end
  if not panel or is_shopping(floor) then return false end
  local title, body = panel(floor, ui)
  local keys = ui.panel == "throw" and { "escape" } or { "escape", "funcy:" .. ui.panel }
  local close = words.button("funcy:close", keys, { action = { type = "close" } })
  return w.dialog({ w.row({ justify = "between", gap = 24, w.title(title), close }), body })
end

---@param floor funcy.Floor
---@param ui funcy.Ui
---@return Widget
function layout.draw(floor, ui)
  local main =
    w.column({ grow = 1, gap = 4, header(floor, ui), board.draw(floor, ui), actions.bar(floor), toolbar(floor) })
  local screen = w.row({ padding = 8, gap = 10, align = "stretch", main, sidebar.draw(floor, ui) })
  -- The shop stays under a question, and so keeps its focus.
  local shop = is_shopping(floor) and store.draw(floor)
  return w.stack({ list.extend(screen, shortcuts(floor, ui)), shop, dialog(floor, ui) })
end

return layout
