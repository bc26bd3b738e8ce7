-- Turns presses on the battle screen into commands.
local focus = require("tinker.lib.screen.focus")
local list = require("core.lib.list")
local powers = require("tinker.lib.battle.powers")
local rl = require("riftloom")

local input = {}

---@type table<string, fun(battle: TinkerBattle, ui: TinkerBattleUi, action: Action): Command?>
local handlers = {}

---@param battle TinkerBattle
---@param command Command
---@return Command?
local function if_legal(battle, command)
  return not battle.game:check(command) and command or nil
end

---@param ui TinkerBattleUi
local function stop_aiming(ui)
  ui.spell, ui.facing, ui.artifact, ui.inspected, ui.glimpsed = nil, nil, nil, nil, nil
end

function handlers.hover(battle, ui, action)
  ui.hover = action.cell and battle.data.map.tiles[action.cell] and action.cell or nil
  local squad = focus.hovered(battle, ui)
  if squad and squad.side == "enemy" then ui.glimpsed = squad.id end
end

function handlers.confirm(battle, ui)
  local forecast, command = focus.forecast(battle, ui), focus.cast(battle, ui) --[[@as Command?]]
  if forecast then
    local from = forecast.from ~= forecast.squad.cell and forecast.from or nil
    command = { type = "attack", squad = forecast.squad.id, target = forecast.target.id, from = from }
  end
  if not (command and if_legal(battle, command)) then return nil end
  stop_aiming(ui)
  return command
end

-- An attack or a spell goes off only once its forecast has been on show.
function handlers.press(battle, ui, action)
  local was_shown = ui.hover == action.cell
  handlers.hover(battle, ui, action)
  if not ui.hover then return nil end
  local squad, selected = focus.hovered(battle, ui), focus.selected(battle, ui)
  if ui.spell then return was_shown and handlers.confirm(battle, ui, action) or nil end
  if ui.artifact then
    local command = squad and if_legal(battle, { type = "invoke", artifact = ui.artifact, target = squad.id })
    if command then stop_aiming(ui) end
    return command
  end
  if squad and squad.side == "enemy" then
    ui.inspected = squad.id
    return was_shown and handlers.confirm(battle, ui, action) or nil
  end
  ui.inspected, ui.glimpsed = nil, nil
  if selected and not battle.data.turns and squad ~= selected then
    ui.selected = nil
    -- On a marked tile, a refusal deserves its reason.
    local is_marked = list.contains(battle.data.map.zone, ui.hover)
    return is_marked and { type = "deploy", squad = selected.id, cell = ui.hover } or nil
  end
  if squad then
    ui.selected = squad.id
    return nil
  end
  return selected and if_legal(battle, battle:move_command(selected, ui.hover))
end

function handlers.select(battle, ui, action)
  stop_aiming(ui)
  local squad = battle:squad(action.squad)
  ui.selected, ui.cursor, ui.hover = action.squad, squad and squad.cell, nil
end

function handlers.next(battle, ui)
  local mine = battle:side("player")
  local at = list.index_of(mine, focus.selected(battle, ui)) or 0
  for step = 1, #mine do
    local squad = mine[(at + step - 1) % #mine + 1]
    if not squad.attacked or squad.moves > 0 then return handlers.select(battle, ui, { squad = squad.id }) end
  end
  return nil
end

-- Goes round the squads that the spell in hand can touch, or else the foes that the selected squad can attack.
function handlers.next_target(battle, ui)
  local selected = battle.data.turns and focus.selected(battle, ui)
  local is_friendly = ui.spell and rl.get("tinker:spell", ui.spell).target == "ally"
  local options = selected and not (ui.spell or ui.artifact) and focus.targets(battle, selected) or {}
  if #options == 0 then options = battle:side(is_friendly and "player" or "enemy") end
  local target = options[(list.index_of(options, focus.hovered(battle, ui)) or 0) % math.max(1, #options) + 1]
  if not target then return end
  handlers.hover(battle, ui, { cell = target.cell })
  ui.cursor = target.cell
end

function handlers.spell(_, ui, action)
  local was_aimed = ui.spell == action.spell
  stop_aiming(ui)
  ui.spell, ui.hover = not was_aimed and action.spell or nil, nil
end

function handlers.turn(battle, ui)
  local cast = focus.cast(battle, ui)
  ui.facing = (cast and cast.facing or ui.facing or 1) % 8 + 1
end

function handlers.artifact(_, ui, action)
  stop_aiming(ui)
  if not powers.of(action.artifact).target then return { type = "invoke", artifact = action.artifact } end
  ui.artifact = action.artifact
  return nil
end

function handlers.danger(_, ui)
  ui.danger = not ui.danger
end

function handlers.cancel(_, ui)
  if not (ui.spell or ui.artifact or ui.inspected or ui.glimpsed and not ui.hover) then ui.selected = nil end
  stop_aiming(ui)
end

function handlers.submit(_, ui, action)
  stop_aiming(ui)
  ui.selected, ui.hover = nil, nil
  return action.command
end

---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@param action Action
---@return Command?
function input.handle(battle, ui, action)
  return handlers[action.type](battle, ui, action)
end

return input
