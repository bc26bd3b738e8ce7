-- The battle screen: a header, the board, and a panel that follows what the player is doing.
local board = require("tinker.lib.screen.board")
local cards = require("tinker.lib.screen.cards")
local combat = require("tinker.lib.combat")
local focus = require("tinker.lib.screen.focus")
local forces = require("tinker.lib.forces")
local frame = require("core.lib.screen.frame")
local list = require("core.lib.list")
local powers = require("tinker.lib.battle.powers")
local rl = require("riftloom")
local sheets = require("tinker.lib.screen.sheets")
local spells = require("tinker.lib.battle.spells")
local stage = require("tinker.lib.screen.stage")
local units = require("tinker.lib.units")
local w = require("core.lib.widgets")
local words = require("tinker.lib.screen.words")

local say = words.say
local BOARD_WIDTH, BOARD_HEIGHT, PANEL_WIDTH = 846, 658, 408

local layout = {}

---@param battle TinkerBattle
---@return Widget
local function header(battle)
  local data, faction = battle.data, forces.faction(battle.data.force)
  local state = data.turns and say("round", { round = battle:turn(), foes = #battle:side("enemy") })
    or say("deployment")
  local row = w.row({ height = 40, gap = 10, sheets.badge(faction, 36), w.heading(rl.text(forces.name(data.force))) })
  list.extend(row, sheets.modifiers(data.force))
  return list.extend(row, { { type = "spacer" }, w.text(state, "muted"), frame.menu_button() })
end

---@param squad Squad
---@param damage integer[]
---@param title string
---@param color Color
---@return Widget[]
local function toll(squad, damage, title, color)
  local lost, slain = combat.toll(squad, damage)
  return {
    w.small(say(title)),
    w.title(tostring(lost), color),
    slain > 0 and w.text(say("slain", { count = slain }), color),
  }
end

---The board, with notes on either side of the stage.
---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@param forecast? SquadForecast
---@return Widget
local function battlefield(battle, ui, forecast)
  local map = battle.data.map
  local tile = math.floor(math.min(BOARD_WIDTH / map.width, BOARD_HEIGHT / (map.height + stage.ROWS)))
  local terrain = ui.hover and map.tiles[ui.hover] and rl.get("tinker:terrain", map.tiles[ui.hover])
  local hint = not battle.data.turns and "hint_deploy" or focus.selected(battle, ui) and "hint_order" or "hint_select"
  local left = { w.small(say(hint, { cap = forces.cap(battle.data.force) })) }
  local right = terrain and { w.text(rl.text(terrain.name)), w.small(rl.text(terrain.description)) } or {}
  if forecast and forecast.dealt then
    left = toll(forecast.squad, forecast.taken, "you_take", "warning")
    right = toll(forecast.target, forecast.dealt, "you_deal", "good")
  end
  local function note(children, x)
    local share = stage.ROWS / (map.height + stage.ROWS)
    local box = w.column({ width = tile * (map.width - 8) / 2, height = tile * stage.ROWS, padding = 12, gap = 0 })
    box.at, box.justify, box.children = { x, 1 - share / 2 }, "center", children
    return box
  end
  local width, height = tile * map.width, tile * (map.height + stage.ROWS)
  local margin = (map.width - 8) / 4 / map.width
  local widget = board.draw(battle, ui, forecast)
  widget.width, widget.height, widget.at = width, height, { 0.5, 0.5 }
  return { type = "canvas", width = width, height = height, widget, note(left, margin + 0.008), note(right, 1 - margin) }
end

---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@return Widget
local function magic(battle, ui)
  local data = battle.data
  local buttons = list.map(data.spells, function(id, index)
    local spell, refusal = rl.get("tinker:spell", id), spells.check_ready(battle, id)
    local icon = w.icon(spell.icon, 30)
    icon.text = rl.text(spell.name)
    return w.column({
      id = id,
      style = "card",
      padding = 3,
      gap = 0,
      align = "center",
      keys = index <= 9 and { tostring(index) } or nil,
      action = { type = "spell", spell = id },
      selected = ui.spell == id,
      disabled = refusal ~= nil,
      tooltip = w.column({
        gap = 2,
        w.heading(icon.text),
        w.small(words.spell(spell), "text"),
        refusal and w.small(rl.text(refusal), "bad") or false,
      }),
      icon,
      w.small(tostring(spell.cost), "info"),
    })
  end)
  for _, held in ipairs(powers.held(battle)) do
    local badge, is_spent = sheets.badge(rl.get("tinker:artifact", held.artifact), 30), data.spent[held.artifact] ~= nil
    local button = w.column({ style = "card", padding = 3, gap = 0, align = "center", tooltip = badge.tooltip, badge })
    badge.tooltip, button[2] = nil, w.small(say(is_spent and "spent" or "use"), "accent")
    button.action, button.selected = { type = "artifact", artifact = held.artifact }, ui.artifact == held.artifact
    button.disabled, buttons[#buttons + 1] = is_spent, button
  end
  local mana = w.meter(say("mana"), data.mana, math.max(1, data.max_mana), "info")
  mana.tooltip = say("about_mana")
  return w.column({ gap = 5, #data.spells > 0 and mana, w.row({ wrap = true, gap = 3, children = buttons }) })
end

---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@return Widget
local function footer(battle, ui)
  local is_fighting, selected = battle.data.turns ~= nil, focus.selected(battle, ui)
  local main = { type = is_fighting and "end_turn" or "begin" }
  local second = is_fighting and { text = say("next_squad"), keys = { "n" }, action = { type = "next" } }
    or { text = say("withdraw"), keys = { "w" }, disabled = not (selected and selected.cell) }
  second.type, second.grow = "button", 1
  second.action = second.action or { type = "submit", command = { type = "withdraw", squad = ui.selected or 0 } }
  return w.column({
    gap = 5,
    w.row({
      gap = 5,
      {
        type = "button",
        grow = 1,
        text = say("danger"),
        tooltip = say("about_danger"),
        keys = { "d" },
        selected = ui.danger,
        action = { type = "danger" },
      },
      second,
    }),
    {
      type = "button",
      id = "main",
      style = "primary",
      text = say(main.type),
      keys = { "e" },
      disabled = battle.game:check(main) ~= nil,
      action = { type = "submit", command = main },
    },
  })
end

---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@param forecast? SquadForecast
---@return Widget
local function details(battle, ui, forecast)
  if ui.spell then return cards.spell(battle, ui) end
  if forecast then return cards.forecast(forecast) end
  if ui.artifact then
    local artifact = rl.get("tinker:artifact", ui.artifact)
    return w.card({
      w.heading(rl.text(artifact.name)),
      w.small(rl.text(artifact.description), "text"),
      w.small(say("pick_squad")),
    })
  end
  local shown = focus.hovered(battle, ui) or focus.enemy(battle, ui) or focus.selected(battle, ui)
  return shown and cards.squad(shown) or cards.army(battle, ui)
end

---What to know before deploying.
---@param battle TinkerBattle
---@return Widget
local function briefing(battle)
  local force = battle.data.force
  local records = {
    forces.faction(force),
    rl.get("tinker:biome", force.biome),
    force.boss and rl.get("tinker:boss", force.boss) or nil,
  }
  for _, id in ipairs(force.modifiers) do
    records[#records + 1] = rl.get("tinker:modifier", id)
  end
  local lines = list.map(records, function(record)
    return w.small(say("named", { name = rl.text(record.name), text = rl.text(record.description) }), "text")
  end)
  return w.card({ gap = 4, children = lines })
end

---@param battle TinkerBattle
---@return Widget
local function verdict(battle)
  local data, fallen = battle.data, {}
  for _, squad in ipairs(list.extend(battle:side("player"), data.lost)) do
    for _, unit in ipairs(squad.fallen) do
      local icon = w.icon(units.type(unit).sprite, 44, "ally")
      icon.faded, icon.tooltip, icon.text, fallen[#fallen + 1] = true, words.unit(unit), words.unit(unit), icon
    end
  end
  return w.dialog({
    width = 480,
    gap = 12,
    align = "center",
    w.title(say(data.outcome), data.outcome == "victory" and "accent" or "bad"),
    w.text(say("tally", { rounds = battle:turn(), kills = data.tally.kills })),
    w.small(say(#fallen > 0 and "fallen" or "no_losses"), #fallen > 0 and "bad" or "good"),
    w.row({ wrap = true, justify = "center", width = 440, gap = 2, children = fallen }),
    {
      type = "button",
      id = "leave",
      style = "primary",
      focus = true,
      text = rl.text("core:continue"),
      command = { type = "leave" },
    },
  })
end

---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@return Widget
function layout.draw(battle, ui)
  local forecast = focus.forecast(battle, ui)
  local can_cancel = ui.spell or ui.artifact or focus.selected(battle, ui) or battle:squad(ui.inspected)
  local panel = w.panel({
    width = PANEL_WIDTH,
    gap = 6,
    details(battle, ui, forecast),
    not battle.data.turns and briefing(battle),
    { type = "log", id = "log", grow = 1 },
    battle.data.turns and magic(battle, ui) or false,
    footer(battle, ui),
    can_cancel
        and { type = "shortcut", text = rl.text("core:cancel"), keys = { "escape" }, action = { type = "cancel" } }
      or false,
  })
  return w.stack({
    w.row({
      padding = 8,
      gap = 8,
      align = "stretch",
      justify = "center",
      w.column({ gap = 4, justify = "center", header(battle), battlefield(battle, ui, forecast) }),
      panel,
    }),
    battle:is_over() and not battle.game:outcome() and verdict(battle),
  })
end

return layout
