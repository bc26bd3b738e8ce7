-- The battle screen: a header, the board, and a panel that follows what the player is doing.
local battlefield = require("tinker.lib.screen.battlefield")
local cards = require("tinker.lib.screen.cards")
local focus = require("tinker.lib.screen.focus")
local forces = require("tinker.lib.forces")
local frame = require("core.lib.screen.frame")
local hints = require("tinker.lib.screen.hints")
local list = require("core.lib.list")
local powers = require("tinker.lib.battle.powers")
local rl = require("riftloom")
local sheets = require("tinker.lib.screen.sheets")
local spells = require("tinker.lib.battle.spells")
local units = require("tinker.lib.units")
local w = require("core.lib.widgets")
local words = require("tinker.lib.screen.words")

local say = words.say
local PANEL_WIDTH = 418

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

---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@return Widget
local function magic(battle, ui)
  local data, artifacts = battle.data, powers.held(battle)
  local size = #data.spells + #artifacts > 8 and 28 or 38
  local buttons = list.map(data.spells, function(id, index)
    local spell, refusal = rl.get("tinker:spell", id), spells.check_ready(battle, id)
    local icon = w.icon(spell.icon, size)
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
        w.small(say("spell_line", { cost = spell.cost, effect = words.spell(spell) }), "text"),
        index <= 9 and w.small(say("spell_key", { key = index })),
        refusal and w.small(rl.text(refusal), "bad") or false,
      }),
      icon,
      w.small(tostring(spell.cost), "info"),
    })
  end)
  for _, held in ipairs(artifacts) do
    local badge, is_spent =
      sheets.badge(rl.get("tinker:artifact", held.artifact), size), data.spent[held.artifact] ~= nil
    local button = w.column({ style = "card", padding = 3, gap = 0, align = "center", tooltip = badge.tooltip, badge })
    badge.tooltip, button[2] = nil, w.small(say(is_spent and "spent" or "use"), "accent")
    button.action, button.selected = { type = "artifact", artifact = held.artifact }, ui.artifact == held.artifact
    button.id, button.disabled, buttons[#buttons + 1] = held.artifact, is_spent, button
  end
  local mana = w.meter(say("mana"), data.mana, math.max(1, data.max_mana), "info")
  mana.tooltip = say("about_mana")
  return w.column({
    gap = 5,
    hint = hints.show(hints.spells(battle)),
    #data.spells > 0 and mana,
    w.row({ wrap = true, gap = 3, children = buttons }),
  })
end

---@param id string Also that of its control, and the key of its text.
---@param button table
---@return ButtonWidget
local function tool(id, button)
  button.type, button.id, button.grow, button.keys = "button", id, 1, { "tinker:" .. id }
  button.text, button.tooltip = say(id), say("about_" .. id)
  return button
end

---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@return Widget
local function footer(battle, ui)
  local is_fighting, selected = battle.data.turns ~= nil, focus.selected(battle, ui)
  local main = { type = is_fighting and "end_turn" or "begin" }
  return w.column({
    gap = 5,
    w.row({
      gap = 5,
      tool("danger", { selected = ui.danger, action = { type = "danger" } }),
      is_fighting and tool("next_squad", { action = { type = "next" } }) or tool("withdraw", {
        disabled = not (selected and selected.cell),
        action = { type = "submit", command = { type = "withdraw", squad = ui.selected or 0 } },
      }),
      tool("next_target", { action = { type = "next_target" } }),
    }),
    {
      type = "button",
      id = main.type,
      style = "primary",
      text = say(main.type),
      keys = { "tinker:end_turn" },
      hint = hints.show(not (ui.spell or ui.artifact) and hints.finish(battle)),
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
  return shown and cards.squad(battle, shown) or cards.army(battle, ui)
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
    gap = 10,
    align = "center",
    w.showpiece(data.outcome == "victory" and "core:nodes/elite" or "tinker:effects/skull", 130),
    w.title(say(data.outcome), data.outcome == "victory" and "accent" or "bad"),
    w.text(say("tally", { rounds = battle:turn(), kills = data.tally.kills })),
    w.small(say(#fallen > 0 and "fallen" or "no_losses"), #fallen > 0 and "bad" or "good"),
    w.row({ wrap = true, justify = "center", width = 440, gap = 2, children = fallen }),
    not battle.game:outcome() and {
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
  local can_cancel = ui.spell
    or ui.artifact
    or focus.selected(battle, ui)
    or battle:squad(ui.inspected)
    or not ui.hover and battle:squad(ui.glimpsed)
  local panel = w.panel({
    width = PANEL_WIDTH,
    gap = 6,
    w.column({
      id = "details",
      scroll = true,
      details(battle, ui, forecast),
      not battle.data.turns and cards.briefing(battle.data.force),
    }),
    battle.data.turns and w.log({ id = "log", grow = 1 }) or { type = "spacer" },
    battle.data.turns and magic(battle, ui) or false,
    footer(battle, ui),
    not battle.data.turns
      and { type = "shortcut", text = say("next_squad"), keys = { "tinker:next_squad" }, action = { type = "next" } },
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
      w.column({ gap = 4, justify = "center", header(battle), battlefield.draw(battle, ui, forecast) }),
      panel,
    }),
    battle:is_over() and verdict(battle),
  })
end

return layout
