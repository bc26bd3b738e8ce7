-- The hub's screen: its tabs, and what a drop means.
local editor = require("tinker.lib.hub.editor")
local frame = require("core.lib.screen.frame")
local list = require("core.lib.list")
local open = require("tinker.lib.run.party").open
local rl = require("riftloom")
local say = require("tinker.lib.screen.words").say
local tabs = require("tinker.lib.hub.tabs")
local w = require("core.lib.widgets")

---@class HubUi
---@field tab? integer
---@field unit? integer The one whose sheet is shown.
---@field refusal? Refusal Why the last drop did nothing.

local TABS = {
  { name = "tab_squads", draw = editor.draw },
  { name = "tab_artifacts", draw = tabs.artifacts },
  { name = "tab_supplies", draw = tabs.supplies },
  { name = "tab_roster", draw = tabs.roster },
}

local layout = {}

---@param game Game
---@param ui HubUi
---@return Widget
function layout.draw(game, ui)
  local bar = w.row({ gap = 6 })
  for index, tab in ipairs(TABS) do
    bar[index] = {
      type = "button",
      id = tab.name,
      text = say(tab.name),
      keys = { tostring(index) },
      selected = index == (ui.tab or 1),
    }
    bar[index].action = { type = "tab", index = index }
  end
  list.extend(bar, {
    { type = "spacer" },
    ui.refusal and w.small(rl.text(ui.refusal), "bad") or false,
    frame.guarded(
      game,
      { type = "button", id = "undo", text = say("undo"), keys = { "tinker:undo" }, command = { type = "undo" } }
    ),
    frame.guarded(
      game,
      { type = "button", id = "redo", text = say("redo"), keys = { "tinker:redo" }, command = { type = "redo" } }
    ),
    {
      type = "button",
      id = "leave",
      style = "primary",
      text = say("done"),
      keys = { "tinker:army", "escape" },
      command = { type = "leave" },
    },
  })
  local body = TABS[ui.tab or 1].draw(game, ui)
  body.grow = 1
  return frame.page(
    open(game),
    { title = say("army"), backdrop = "core:backdrops/camp", body = w.column({ bar, body }) }
  )
end

---@param game Game
---@param ui HubUi
---@param action Action
---@return Command?
function layout.input(game, ui, action)
  ui.unit, ui.tab = action.unit or ui.unit, action.index or ui.tab
  local held = action.dragged
  if not held then return nil end
  local command = { type = action.type, unit = held.unit, artifact = held.artifact }
  if action.type == "unequip" then
    if not held.from then return nil end
    command.squad = held.from
  else
    command.squad, command.slot, command.from = action.squad, action.slot, held.from
  end
  ui.refusal = game:check(command)
  return not ui.refusal and command or nil
end

return layout
