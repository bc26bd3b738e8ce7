-- What a battle teaches a new player, each lesson at the moment that it matters.
local focus = require("emblem.lib.screen.focus")
local list = require("core.lib.list")
local rewind = require("emblem.lib.rewind")
local rl = require("riftloom")
local units = require("emblem.lib.units")

-- A player who ignores the first lessons is not followed by them through the whole battle.
local OPENING_TURNS = 2

local hints = {}

---@param name string
---@param control? string The one whose key the text names.
---@return Hint
function hints.named(name, control)
  local text = rl.text("emblem:hint." .. name, { key = control and rl.key(control) })
  return { id = "emblem:" .. name, text = text }
end

---@param battle EmblemBattle
---@param ui BattleUi
---@return Hint|false
function hints.board(battle, ui)
  if battle:turn() > OPENING_TURNS or focus.is_forming(battle, ui) or ui.pending then return false end
  local unit = focus.selected(battle, ui)
  if not unit then return battle:turn() == 1 and hints.named("select", "emblem:next_unit") end
  return unit.moved and hints.named("act", "emblem:wait") or hints.named("move")
end

---@param battle EmblemBattle
---@param ui BattleUi
---@return Hint|false
function hints.danger(battle, ui)
  return battle:turn() == OPENING_TURNS and not (ui.danger or focus.selected(battle, ui)) and hints.named("danger")
end

---@param battle EmblemBattle
---@param ui BattleUi
---@return Hint|false
function hints.rewind(battle, ui)
  local leader = list.find(battle:side("player"), units.is_leader)
  local is_going_badly = #battle.data.fallen > 0 or (leader ~= nil and leader.hp * 3 <= leader.max_hp)
  return is_going_badly and not (rewind.check(battle.data) or focus.selected(battle, ui)) and hints.named("rewind")
end

return hints
