-- Home Base: save slots at the left, upgrades in the middle, the next run at the right.
local frame = require("core.lib.screen.frame")
local hints = require("emblem.lib.screen.hints")
local list = require("core.lib.list")
local looks = require("emblem.lib.run.screen.looks")
local rl = require("riftloom")
local slots = require("emblem.lib.run.slots")
local state = require("emblem.lib.run.state")
local upgrades = require("emblem.lib.run.screen.upgrades")
local w = require("core.lib.widgets")
local words = require("emblem.lib.screen.words")

-- How far across the backdrop the lords stand.
local FIRESIDE = 570

local home = {}

---@param game Game
---@param name string
---@return boolean
local function has_run(game, name)
  return (game.setup.saved or {})[name] == true
end

---@param game Game
---@param name string
---@return Widget
local function slot_card(game, name)
  local slot, wins = slots.read(game:profile(), name), 0
  for _, count in pairs(slot.wins) do
    wins = wins + count
  end
  return w.card({
    id = "slot_" .. name,
    gap = 2,
    selected = name == slots.current(game:profile()),
    command = { type = "pick_slot", slot = name },
    w.text(rl.text("emblem:home.slot", { slot = name })),
    w.small(
      rl.text(slot.runs == 0 and "emblem:home.no_runs" or "emblem:home.record", { runs = slot.runs, wins = wins })
    ),
    has_run(game, name) and w.small(rl.text("emblem:home.in_progress"), "info"),
  })
end

---@param game Game
---@return Widget
local function slot_panel(game)
  local cards = list.map(slots.NAMES, function(name)
    return slot_card(game, name)
  end)
  return w.panel({ width = 230, w.heading(rl.text("emblem:home.slots")), w.column({ children = cards }) })
end

---@return Widget
local function lords()
  local figures = list.map(state.economy.lords, function(lord)
    local unit = rl.get("emblem:unit", lord.unit)
    return w.icon(unit.sprite or rl.get("emblem:class", unit.class).sprite, 132, "ally")
  end)
  return w.row({ width = FIRESIDE, padding = 8, gap = 0, justify = "end", children = figures })
end

---@param slot Slot
---@param mode any An `emblem:difficulty` or an `emblem:planned_mode`.
---@return Widget
local function mode_card(slot, mode)
  local is_playable = mode.acts_included ~= nil
  local is_open, note = is_playable and slots.is_open(slot, mode), rl.text("emblem:home.coming_soon")
  local is_chosen = mode == slots.difficulty(slot)
  if is_open then
    note = mode.description and rl.text(mode.description) or ""
  elseif is_playable then
    note = rl.text("emblem:home.locked", { difficulty = rl.text(rl.get("emblem:difficulty", mode.unlocked_by).name) })
  end
  return w.card({
    id = mode.id,
    gap = 0,
    padding = 8,
    selected = is_chosen,
    style = not is_open and "inset" or nil,
    disabled = not is_playable,
    tooltip = is_playable and words.difficulty(mode) or nil,
    command = is_open and { type = "pick_difficulty", difficulty = mode.id },
    w.row({
      justify = "between",
      w.heading(rl.text(mode.name), mode.color),
      is_playable and not is_open and w.icon("core:icons/lock", 18),
      is_chosen and w.icon("emblem:icons/check", 18),
    }),
    w.small(note),
  })
end

---@param game Game
---@param slot Slot
---@return Widget
local function run_panel(game, slot)
  local name = slots.current(game:profile())
  local modes =
    upgrades.in_order(list.extend(table.clone(rl.list("emblem:difficulty")), rl.list("emblem:planned_mode")))
  local is_saved = has_run(game, name)
  return w.panel({
    width = 280,
    w.heading(rl.text("emblem:home.difficulty")),
    w.column({
      gap = 5,
      scroll = true,
      children = list.map(modes, function(mode)
        return mode_card(slot, mode)
      end),
    }),
    { type = "spacer" },
    w.small(rl.text("emblem:home.premise")),
    is_saved and {
      type = "button",
      id = "continue_run",
      style = "primary",
      text = rl.text("emblem:home.continue"),
      keys = { "emblem:continue" },
      command = { type = "riftloom:continue", slot = name },
    },
    {
      type = "button",
      id = "new_run",
      hint = slot.runs == 0 and not is_saved and hints.named("first_run"),
      style = is_saved and "normal" or "primary",
      text = rl.text("emblem:home.begin"),
      keys = { "emblem:begin" },
      command = not is_saved and { type = "begin" },
      action = is_saved and { type = "confirm" },
    },
  })
end

---@param slot Slot
---@param ui {confirming: boolean?}
---@return Widget|false
local function dialog(slot, ui)
  local unlocked = rl.records("emblem:difficulty")[slot.news[1] or ""]
  if unlocked then
    return w.dialog({
      width = 520,
      w.row({
        w.showpiece("emblem:icons/crown", 130),
        w.column({
          grow = 1,
          w.title(rl.text("emblem:home.unlocked", { difficulty = rl.text(unlocked.name) }), unlocked.color),
          w.text(rl.text(unlocked.description), "accent"),
          w.text(words.difficulty(unlocked)),
        }),
      }),
      {
        type = "button",
        id = "hear",
        style = "primary",
        text = rl.text("core:continue"),
        focus = true,
        command = { type = "hear" },
      },
    })
  end
  return ui.confirming == true
    and w.dialog({
      width = 440,
      w.heading(rl.text("emblem:home.abandon")),
      w.text(rl.text("emblem:home.abandon_text")),
      {
        type = "button",
        id = "cancel",
        text = rl.text("core:cancel"),
        keys = { "escape" },
        focus = true,
        action = { type = "cancel" },
      },
      {
        type = "button",
        id = "abandon",
        style = "primary",
        text = rl.text("emblem:home.abandon_confirm"),
        command = { type = "begin" },
      },
    })
end

---@param game Game
---@param ui {shelf: string?, confirming: boolean?}
---@return Widget
function home.draw(game, ui)
  local slot = slots.read(game:profile())
  return w.stack({
    { type = "image", sprite = "emblem:backdrops/camp", grow = 1 },
    w.column({
      padding = 14,
      gap = 10,
      w.row({
        w.title(rl.text("emblem:home.title")),
        { type = "spacer" },
        looks.counter("emblem:icons/valor", slot.valor, "emblem:home.valor", "emblem:home.valor_about"),
        looks.counter("emblem:icons/supply", slot.supply, "emblem:home.supply", "emblem:home.supply_about"),
        frame.menu_button(),
      }),
      w.row({
        grow = 1,
        align = "stretch",
        w.column({
          grow = 1,
          justify = "between",
          gap = 0,
          w.row({ align = "start", slot_panel(game), upgrades.draw(game, slot, ui.shelf) }),
          lords(),
        }),
        run_panel(game, slot),
      }),
    }),
    dialog(slot, ui),
  })
end

return home
