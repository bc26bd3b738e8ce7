-- The battle screen: the board under a header, and a panel that follows what the player is doing.
local board = require("emblem.lib.screen.board")
local dialogs = require("emblem.lib.screen.dialogs")
local focus = require("emblem.lib.screen.focus")
local forecast = require("emblem.lib.screen.forecast")
local header = require("emblem.lib.screen.header")
local hints = require("emblem.lib.screen.hints")
local level_up = require("emblem.lib.screen.level_up")
local orders = require("emblem.lib.screen.orders")
local overview = require("emblem.lib.screen.overview")
local preview = require("emblem.lib.screen.preview")
local rl = require("riftloom")
local tile_card = require("emblem.lib.screen.tile_card")
local trade = require("emblem.lib.screen.trade")
local unit_card = require("emblem.lib.screen.unit_card")
local w = require("core.lib.widgets")

local PANEL_WIDTH = 344
-- Keeps the scenery from competing with the board.
local VEIL = "#0b0a1488"

local layout = {}

---@param id string Also its control, and its action's type.
---@param fields table
---@return ButtonWidget
local function button(id, fields)
  fields.type, fields.id, fields.keys, fields.grow = "button", id, { "emblem:" .. id }, 1
  fields.text = fields.text or rl.text("emblem:" .. id)
  fields.action = not fields.command and (fields.action or { type = id }) or nil
  return fields
end

---@param battle EmblemBattle
---@param ui BattleUi
---@return Widget
local function footer(battle, ui)
  local danger = { tooltip = rl.text("emblem:about_danger"), selected = ui.danger, action = { type = "toggle_danger" } }
  local is_forming = focus.is_forming(battle, ui)
  local rewinding = not is_forming and (battle.data.rewinds or 0) > 0 and dialogs.rewind_button(battle)
  danger.hint = hints.danger(battle, ui)
  if rewinding then rewinding.hint = hints.rewind(battle, ui) end
  return w.column({
    gap = 6,
    w.row({
      gap = 6,
      button("danger", danger),
      button("next_unit", { text = rl.text("emblem:next_target"), tooltip = rl.text("emblem:about_next_unit") }),
      { type = "button", id = "menu", text = rl.text("emblem:menu"), command = { type = "riftloom:menu" } },
    }),
    w.row({
      gap = 6,
      rewinding,
      is_forming and button(
        "begin",
        { style = "primary", hint = hints.named("formation"), text = rl.text("emblem:begin_battle") }
      ) or button("end_turn", { style = "primary", command = { type = "end_turn" } }),
    }),
    not battle.game:check({ type = "concede" }) and {
      type = "button",
      id = "concede",
      text = rl.text("emblem:concede"),
      tooltip = rl.text("emblem:about_concede"),
      action = { type = "concede" },
    },
  })
end

---@param battle EmblemBattle
---@param ui BattleUi
---@param prospect? Prospect
---@return Widget
local function panel(battle, ui, prospect)
  local selected, pending = focus.selected(battle, ui), focus.pending(battle, ui)
  local shown = focus.unit_at(battle, ui.hover) or focus.inspected(battle, ui) or selected
  local cell = not pending and (ui.hover or (shown and shown.cell))
  local is_forming = focus.is_forming(battle, ui)
  local can_cancel = selected or focus.inspected(battle, ui)
  local subject = pending and preview.draw(battle, pending)
    or prospect and forecast.draw(battle, prospect.attack, prospect.from)
    or shown and unit_card.draw(battle, shown)
    or overview.party(battle, is_forming)
  return w.panel({
    width = PANEL_WIDTH,
    gap = 6,
    w.column({
      id = "details",
      scroll = true,
      gap = 6,
      subject,
      not shown and battle:turn() == 1 and overview.briefing(battle),
      selected and not pending and not is_forming and orders.draw(battle, selected) or false,
      cell and tile_card.draw(battle, cell) or false,
    }),
    w.log({ id = "log", grow = 1 }),
    not battle:is_over() and footer(battle, ui),
    can_cancel
        and { type = "shortcut", text = rl.text("emblem:back"), keys = { "escape" }, action = { type = "cancel" } }
      or false,
  })
end

---@param battle EmblemBattle
---@return Widget|false
local function scenery(battle)
  for cell = 1, #battle.data.map.tiles do
    local tile = battle:terrain(cell)
    if tile.scenery then return { type = "image", sprite = tile.scenery, team = tile.tint, grow = 1 } end
  end
  return false
end

---@param battle EmblemBattle
---@param ui BattleUi
---@return Widget
function layout.draw(battle, ui)
  local prospect = not focus.pending(battle, ui) and focus.prospect(battle, ui) or nil
  return w.stack({
    scenery(battle),
    w.row({
      background = VEIL,
      padding = 10,
      gap = 10,
      align = "stretch",
      w.column({ grow = 1, gap = 6, header.draw(battle), board.draw(battle, ui, prospect) }),
      panel(battle, ui, prospect),
    }),
    battle:is_over() and dialogs.verdict(battle)
      or battle.data.offer and dialogs.cure_offer(battle)
      or ui.conceding and dialogs.concession()
      or focus.partner(battle, ui) and trade.draw(battle, ui)
      or ui.levels_seen ~= battle.data.levels_gained and level_up.popup(battle, PANEL_WIDTH),
  })
end

return layout
