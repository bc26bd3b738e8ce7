-- The battle screen: the board under a header, and a panel that follows what the player is doing.
local board = require("emblem.lib.screen.board")
local dialogs = require("emblem.lib.screen.dialogs")
local focus = require("emblem.lib.screen.focus")
local header = require("emblem.lib.screen.header")
local level_up = require("emblem.lib.screen.level_up")
local list = require("core.lib.list")
local looks = require("emblem.lib.looks")
local orders = require("emblem.lib.screen.orders")
local phases = require("emblem.lib.phases")
local preview = require("emblem.lib.screen.preview")
local rl = require("riftloom")
local tile_card = require("emblem.lib.screen.tile_card")
local trade = require("emblem.lib.screen.trade")
local unit_card = require("emblem.lib.screen.unit_card")
local units = require("emblem.lib.units")
local w = require("core.lib.widgets")
local words = require("emblem.lib.screen.words")

local PANEL_WIDTH = 344

local layout = {}

---@param battle EmblemBattle
---@param is_forming boolean
---@return Widget
local function party(battle, is_forming)
  local rows = list.map(battle:side("player"), function(unit)
    local sprite, is_done = w.icon(looks.sprite(battle, unit), 32, looks.color(unit)), units.is_done(unit)
    sprite.faded = is_done
    return w.row({
      id = "member_" .. unit.id,
      action = { type = "press", cell = unit.cell },
      sprite,
      w.column({
        grow = 1,
        gap = 1,
        w.row({
          justify = "between",
          w.text(rl.text(units.name(unit)), is_done and "muted" or nil),
          w.small(rl.text("emblem:hp_of", { hp = unit.hp, max = unit.max_hp })),
        }),
        { type = "bar", value = unit.hp, max = unit.max_hp, height = 6, color = "good" },
      }),
    })
  end)
  return w.card({
    gap = 5,
    w.heading(rl.text(is_forming and "emblem:formation" or "emblem:party")),
    w.column({ gap = 4, children = rows }),
    w.small(rl.text(is_forming and "emblem:how_to_place" or "emblem:how_to_begin")),
  })
end

---What the player should know before choosing a formation.
---@param battle EmblemBattle
---@return Widget
local function briefing(battle)
  local objective, params = phases.objective(battle)
  local recruit = battle:side("neutral")[1]
  return w.card({
    gap = 4,
    w.heading(rl.text(objective.name, params)),
    objective.description ~= nil and w.small(rl.text(objective.description, params), "text"),
    recruit ~= nil and w.small(rl.text("emblem:recruit_note", { name = words.unit(recruit) }), "good"),
    battle.data.fog == true and w.small(rl.text("emblem:about_fog"), "warning"),
  })
end

---@param id string Also its action's type.
---@param key Key
---@param fields table
---@return ButtonWidget
local function button(id, key, fields)
  fields.type, fields.id, fields.keys, fields.grow = "button", id, { key }, 1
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
  return w.column({
    gap = 6,
    w.row({
      gap = 6,
      button("danger", "d", danger),
      button("next_unit", "n", { text = rl.text("emblem:next_target"), tooltip = rl.text("emblem:about_next_unit") }),
      { type = "button", id = "menu", text = rl.text("emblem:menu"), command = { type = "riftloom:menu" } },
    }),
    w.row({
      gap = 6,
      not is_forming and (battle.data.rewinds or 0) > 0 and dialogs.rewind_button(battle),
      is_forming and button("begin", "b", { style = "primary", text = rl.text("emblem:begin_battle") })
        or button("end_turn", "e", { style = "primary", command = { type = "end_turn" } }),
    }),
    not battle.game:check({ type = "concede" }) and {
      type = "button",
      id = "concede",
      text = rl.text("emblem:concede"),
      tooltip = rl.text("emblem:about_concede"),
      command = { type = "concede" },
    },
  })
end

---@param battle EmblemBattle
---@param ui BattleUi
---@return Widget
local function panel(battle, ui)
  local selected, pending = focus.selected(battle, ui), focus.pending(battle, ui)
  local shown = focus.unit_at(battle, ui.hover) or focus.inspected(battle, ui) or selected
  local cell = not pending and (ui.hover or (shown and shown.cell))
  local is_forming = focus.is_forming(battle, ui)
  local can_cancel = selected or focus.inspected(battle, ui)
  return w.panel({
    width = PANEL_WIDTH,
    gap = 6,
    pending and preview.draw(battle, pending) or shown and unit_card.draw(battle, shown) or party(battle, is_forming),
    is_forming and not shown and briefing(battle),
    selected and not pending and not is_forming and orders.draw(battle, selected) or false,
    cell and tile_card.draw(battle, cell) or false,
    { type = "log", id = "log", grow = 1 },
    not battle:is_over() and footer(battle, ui),
    can_cancel
        and { type = "shortcut", text = rl.text("emblem:back"), keys = { "escape" }, action = { type = "cancel" } }
      or false,
  })
end

---@param battle EmblemBattle
---@param ui BattleUi
---@return Widget
function layout.draw(battle, ui)
  return w.stack({
    w.row({
      padding = 10,
      gap = 10,
      align = "stretch",
      w.column({ grow = 1, gap = 6, header.draw(battle), board.draw(battle, ui) }),
      panel(battle, ui),
    }),
    battle:is_over() and dialogs.verdict(battle)
      or battle.data.offer and dialogs.cure_offer(battle)
      or focus.partner(battle, ui) and trade.draw(battle, ui)
      or ui.levels_seen ~= battle.data.levels_gained and level_up.popup(battle, PANEL_WIDTH),
  })
end

return layout
