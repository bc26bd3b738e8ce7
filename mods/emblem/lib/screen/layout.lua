-- The battle screen: the board under a header, and a panel that follows what the player is doing.
local board = require("emblem.lib.screen.board")
local focus = require("emblem.lib.screen.focus")
local header = require("emblem.lib.screen.header")
local list = require("core.lib.list")
local looks = require("emblem.lib.looks")
local orders = require("emblem.lib.screen.orders")
local phases = require("emblem.lib.phases")
local preview = require("emblem.lib.screen.preview")
local rl = require("riftloom")
local tile_card = require("emblem.lib.screen.tile_card")
local unit_card = require("emblem.lib.screen.unit_card")
local units = require("emblem.lib.units")
local w = require("core.lib.widgets")

local PANEL_WIDTH = 344

local layout = {}

---@param battle EmblemBattle
---@return Widget
local function party(battle)
  local rows = list.map(battle:side("player"), function(unit)
    local sprite, is_done = w.icon(looks.sprite(battle, unit), 32, "ally"), units.is_done(unit)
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
    w.heading(rl.text("emblem:party")),
    w.column({ gap = 4, children = rows }),
    w.small(rl.text("emblem:how_to_begin")),
  })
end

---@return Widget
---@param ui BattleUi
local function footer(ui)
  return w.column({
    gap = 6,
    w.row({
      gap = 6,
      {
        type = "button",
        id = "danger",
        grow = 1,
        text = rl.text("emblem:danger"),
        tooltip = rl.text("emblem:about_danger"),
        keys = { "d" },
        selected = ui.danger,
        action = { type = "toggle_danger" },
      },
      {
        type = "button",
        id = "next_unit",
        grow = 1,
        text = rl.text("emblem:next_unit"),
        keys = { "n" },
        action = { type = "next_unit" },
      },
    }),
    {
      type = "button",
      id = "end_turn",
      style = "primary",
      text = rl.text("emblem:end_turn"),
      keys = { "e" },
      command = { type = "end_turn" },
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
  local can_cancel = selected or focus.inspected(battle, ui)
  return w.panel({
    width = PANEL_WIDTH,
    gap = 6,
    pending and preview.draw(battle, pending) or shown and unit_card.draw(battle, shown) or party(battle),
    selected and not pending and orders.draw(battle, selected) or false,
    cell and tile_card.draw(battle, cell) or false,
    { type = "log", id = "log", grow = 1 },
    not battle:is_over() and footer(ui),
    can_cancel
        and { type = "shortcut", text = rl.text("emblem:back"), keys = { "escape" }, action = { type = "cancel" } }
      or false,
  })
end

---@param battle EmblemBattle
---@return Widget
local function verdict(battle)
  local data, leader = battle.data, phases.fallen_leader(battle)
  local is_won = data.outcome == "victory"
  local survivors = list.map(list.extend(battle:side("player"), data.escaped), function(unit)
    return w.icon(looks.sprite(battle, unit), 56, "ally")
  end)
  local fallen = list.map(data.fallen, function(unit)
    return rl.text(units.name(unit))
  end)
  local reason = leader and rl.text("emblem:leader_fell", { name = rl.text(units.name(leader)) })
    or rl.text(is_won and "emblem:field_won" or "emblem:field_lost")
  return w.dialog({
    id = "verdict",
    width = 460,
    gap = 12,
    align = "center",
    w.title(rl.text("emblem:" .. data.outcome), is_won and "accent" or "bad"),
    w.text(reason),
    w.row({ wrap = true, justify = "center", gap = 2, children = survivors }),
    w.small(rl.text("emblem:tally", { turns = battle:turn(), kills = #data.kills })),
    #fallen > 0 and w.small(rl.text("emblem:fallen", { names = table.concat(fallen, ", ") }), "bad"),
    not data.ends_run and {
      type = "button",
      id = "leave",
      style = "primary",
      focus = true,
      text = rl.text("emblem:continue"),
      command = { type = "leave" },
    },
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
    battle:is_over() and verdict(battle),
  })
end

return layout
