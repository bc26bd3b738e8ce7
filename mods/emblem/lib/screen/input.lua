-- Turns clicks and keys into view state and commands.
local actions = require("emblem.lib.actions")
local focus = require("emblem.lib.screen.focus")
local list = require("core.lib.list")
local units = require("emblem.lib.units")

---@alias InputHandler fun(battle: EmblemBattle, ui: BattleUi, action: any): Command?

---@type table<string, InputHandler>
local handlers = {}

---@param battle EmblemBattle
---@param ui BattleUi
---@param unit? Unit
local function select_unit(battle, ui, unit)
  ui.turn, ui.selected = battle:turn(), unit and unit.id
  ui.staying, ui.pending, ui.inspected, ui.partner = nil, nil, nil, nil
end

---The legal commands that differ from one only in their target.
---@param battle EmblemBattle
---@param command Command
---@return Command[]
local function retargeted(battle, command)
  local unit = battle:unit(command.unit) --[[@as Unit]]
  if command.type == "attack" then
    return list.map(battle:foes(unit), function(foe)
      local attack, from = focus.best_attack(battle, unit, foe)
      return from == unit.cell and attack or nil
    end)
  end
  return list.filter(actions.legal(battle, unit, command.type), function(other)
    return other.weapon == command.weapon and other.skill == command.skill
  end)
end

---@param commands Command[]
---@param target integer
---@return Command? command
---@return integer? index
local function aimed_at(commands, target)
  return list.find(commands, function(command)
    return command.target == target
  end)
end

---@type InputHandler
function handlers.confirm(battle, ui)
  local command = focus.pending(battle, ui)
  ui.pending, ui.staying = nil, nil
  return command
end

---@param battle EmblemBattle
---@param ui BattleUi
---@param unit Unit The selected one.
---@param other Unit
---@return Command?
local function press_unit(battle, ui, unit, other)
  local pending = focus.pending(battle, ui)
  if pending and pending.target == other.id then return handlers.confirm(battle, ui) end
  ui.inspected = nil
  if other == unit then
    ui.staying, ui.pending = true, nil
  elseif other.side == "enemy" then
    local attack, from = focus.best_attack(battle, unit, other)
    ui.pending, ui.inspected = attack, not attack and other.id or nil
    if from and from ~= unit.cell then return battle:move_command(unit, from) end
  else
    local is_placed = ui.staying or unit.moved
    ui.pending = pending and aimed_at(retargeted(battle, pending), other.id)
      or is_placed and aimed_at(actions.legal(battle, unit, "staff"), other.id)
      or aimed_at(actions.legal(battle, unit, "talk"), other.id)
      or nil
    if ui.pending then return nil end
    local is_ready = other.side == "player" and not units.is_done(other)
    select_unit(battle, ui, is_ready and other or unit)
    ui.inspected = not is_ready and other.id or nil
  end
  return nil
end

---@type InputHandler
function handlers.press(battle, ui, action)
  local unit, other = focus.selected(battle, ui), focus.unit_at(battle, action.cell)
  ui.hover = action.cell
  if unit and focus.is_forming(battle, ui) then
    local place = action.cell and { type = "place", unit = unit.id, to = action.cell }
    select_unit(battle, ui, nil)
    return place and not battle.game:check(place) and place or nil
  end
  if unit and other then return press_unit(battle, ui, unit, other) end
  if other then
    local is_ready = other.side == "player" and not units.is_done(other)
    select_unit(battle, ui, is_ready and other or nil)
    ui.inspected = not is_ready and other.id or nil
    return nil
  end
  local move = unit and action.cell and battle:move_command(unit, action.cell)
  local is_legal = move and not battle.game:check(move)
  select_unit(battle, ui, (is_legal or (unit and unit.moved)) and unit or nil)
  return is_legal and move or nil
end

---@type InputHandler
function handlers.hover(_, ui, action)
  ui.hover, ui.cursor = action.cell, action.cell or ui.cursor
end

---The cursor goes to the target, so that Enter confirms.
---@type InputHandler
function handlers.aim(battle, ui, action)
  local target = action.command and battle:unit(action.command.target)
  if not target then return end
  ui.pending, ui.inspected, ui.cursor = table.clone(action.command), nil, target.cell
end

---@type InputHandler
function handlers.next_target(battle, ui)
  local pending = focus.pending(battle, ui)
  if not pending then return end
  local options = retargeted(battle, pending)
  local _, index = aimed_at(options, pending.target)
  handlers.aim(battle, ui, { command = options[(index or 0) % #options + 1] })
end

---@type InputHandler
function handlers.next_unit(battle, ui)
  local ready = list.filter(battle:side("player"), function(unit)
    return not units.is_done(unit)
  end)
  if #ready == 0 then return end
  local unit = ready[(list.index_of(ready, focus.selected(battle, ui)) or 0) % #ready + 1]
  select_unit(battle, ui, unit)
  ui.cursor, ui.hover = unit.cell, unit.cell
end

---Goes back one step: out of a forecast, then back along a move, then to no selection.
---@type InputHandler
function handlers.cancel(battle, ui)
  local unit = focus.selected(battle, ui)
  local take_back = unit and { type = "take_back", unit = unit.id }
  if ui.conceding or focus.pending(battle, ui) or focus.partner(battle, ui) or (unit and ui.inspected) then
    ui.conceding, ui.pending, ui.inspected, ui.partner = nil, nil, nil, nil
  elseif take_back and not battle.game:check(take_back) then
    select_unit(battle, ui, unit)
    return take_back
  else
    select_unit(battle, ui, ui.staying and unit or nil)
  end
  return nil
end

---@type InputHandler
function handlers.toggle_danger(_, ui)
  ui.danger = not ui.danger or nil
end

---@type InputHandler
function handlers.begin(battle, ui)
  select_unit(battle, ui, nil)
  ui.begun = true
end

---Opens the trade with an ally beside the selected unit, or turns to the next one.
---@type InputHandler
function handlers.next_partner(battle, ui)
  local unit = focus.selected(battle, ui)
  local allies = unit and battle:allies_within(unit, 1) or {}
  if #allies == 0 then return end
  ui.partner, ui.offered = allies[(list.index_of(allies, focus.partner(battle, ui)) or 0) % #allies + 1].id, nil
end

---Hands something over, or swaps it for what was offered. With no room for it, it becomes the offer.
---@type InputHandler
function handlers.offer(battle, ui, action)
  local unit, partner, offered = focus.selected(battle, ui), focus.partner(battle, ui), ui.offered
  if not unit or not partner then return nil end
  local trade = { type = "trade", unit = unit.id, target = partner.id, bag = action.bag }
  if offered and offered.bag == action.bag then
    trade[offered.unit == unit.id and "slot" or "for_slot"] = offered.slot
  end
  trade[action.unit == unit.id and "slot" or "for_slot"] = action.slot
  local is_legal = not battle.game:check(trade)
  ui.offered = not is_legal and { unit = action.unit, bag = action.bag, slot = action.slot } or nil
  return is_legal and trade or nil
end

---@type InputHandler
function handlers.rewind(battle, ui)
  select_unit(battle, ui, nil)
  ui.levels_seen = nil
  return { type = "rewind" }
end

---The first press asks, and the second gives the battle up.
---@type InputHandler
function handlers.concede(battle, ui)
  select_unit(battle, ui, nil)
  ui.conceding = not ui.conceding or nil
  return not ui.conceding and { type = "concede" } or nil
end

local input = {}

---@type InputHandler
function input.handle(battle, ui, action)
  local handler = handlers[action.type]
  if action.type ~= "hover" then ui.levels_seen = battle.data.levels_gained end
  return handler and handler(battle, ui, action) or nil
end

return input
