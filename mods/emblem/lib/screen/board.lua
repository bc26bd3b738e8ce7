-- The map, with its units, ranges and path.
local focus = require("emblem.lib.screen.focus")
local forecasts = require("emblem.lib.forecasts")
local hints = require("emblem.lib.screen.hints")
local hooks = require("emblem.lib.hooks")
local list = require("core.lib.list")
local looks = require("emblem.lib.looks")
local movement = require("emblem.lib.movement")
local rl = require("riftloom")
local threats = require("emblem.lib.screen.threats")
local units = require("emblem.lib.units")
local words = require("emblem.lib.screen.words")

-- Each is lighter than any ground, so that it shows without its hue.
local MOVE_RANGE, STRIKE_RANGE, DANGER = "#70b8ff66", "#ff8088b8", "#dc98ff98"

local board = {}

---@return table<string, TileLook>
local function legend()
  local found = {}
  for _, tile in ipairs(rl.list("emblem:terrain")) do
    found[tile.id] = {
      sprites = tile.sprites,
      over = tile.over,
      edge = tile.edge,
      team = tile.tint,
      glyph = tile.glyph,
      name = rl.text(tile.name),
    }
  end
  return found
end

---Capitals for the party and small letters for the rest, each from the unit's name if it is free.
---@param name string
---@param unit Unit
---@param taken table<string, boolean>
---@return string
local function glyph_for(name, unit, taken)
  for letter in (name .. "abcdefghijklmnopqrstuvwxyz"):gmatch("[A-Za-z]") do
    local glyph = unit.side == "player" and letter:upper() or letter:lower()
    if not taken[glyph] then
      taken[glyph] = true
      return glyph
    end
  end
  return "?"
end

---@param battle EmblemBattle
---@param unit Unit
---@param foe Unit
---@return string? badge Whether the weapon in the unit's hand is good or bad against the foe.
local function matchup(battle, unit, foe)
  local numbers = forecasts.of(battle, unit, foe, unit.equipped).attack
  local edge = (numbers.effective or numbers.slays) and 1 or numbers.edge or 0
  return edge ~= 0 and (edge > 0 and "emblem:icons/advantage" or "emblem:icons/disadvantage") or nil
end

---@param battle EmblemBattle
---@param tiles table<string, TileLook>
---@param selected? Unit
---@return Piece[]
local function pieces(battle, tiles, selected)
  local taken = {}
  for _, tile in ipairs(battle.data.map.tiles) do
    taken[tiles[tile].glyph] = true
  end
  return list.map(battle.data.units, function(unit)
    if not battle:sees(unit.cell) then return nil end
    local piece = looks.piece(battle, unit)
    piece.name = words.unit(unit)
    piece.glyph = glyph_for(piece.name, unit, taken)
    piece.faded = unit.side == "player" and units.is_done(unit) and not units.is_hindered(unit, "berserk")
    if selected and unit.side == "enemy" then piece.badges[#piece.badges + 1] = matchup(battle, selected, unit) end
    return piece
  end)
end

---@param battle EmblemBattle
---@param unit Unit
---@param reach Cell[]
---@param strikes Cell[]
---@param is_crowded? boolean The danger zone is hatched already, so only the foes in range are marked.
---@return Mark[]
local function ranges(battle, unit, reach, strikes, is_crowded)
  local walkable = list.to_set(reach)
  local beyond = list.filter(strikes, function(cell)
    local other = focus.unit_at(battle, cell)
    if other then return other.side ~= unit.side and not walkable[cell] end
    return not (walkable[cell] or is_crowded)
  end)
  return {
    { cells = beyond, color = STRIKE_RANGE, style = "hatch", glyph = "x", name = rl.text("emblem:mark_strike") },
    {
      cells = reach,
      color = unit.side == "player" and MOVE_RANGE or "warning",
      glyph = "+",
      name = rl.text("emblem:mark_move"),
    },
  }
end

---@param battle EmblemBattle
---@param ui BattleUi
---@param unit Unit
---@param prospect? Prospect
---@return Mark[]
local function plan_marks(battle, ui, unit, prospect)
  local here = { cells = { unit.cell }, color = "accent", style = "outline" }
  local pending = focus.pending(battle, ui)
  if pending then
    local color = pending.type == "attack" and "bad" or "good"
    return {
      here,
      {
        cells = { battle:unit(pending.target).cell },
        color = color,
        style = "target",
        glyph = "*",
        name = rl.text("emblem:mark_target"),
      },
    }
  end
  local reach, costs = movement.reach(battle, unit, true)
  local stands = ui.staying and { unit.cell } or reach
  local marks =
    ranges(battle, unit, stands, units.can_act(unit) and threats.from(battle, unit, stands) or {}, ui.danger)
  local goal = prospect and prospect.from or ui.hover
  if prospect then marks[#marks + 1] = { cells = { ui.hover }, color = "bad", style = "target" } end
  if goal and goal ~= unit.cell and costs[goal] then
    local path = list.extend({ unit.cell }, (movement.path(battle, unit, goal)))
    marks[#marks + 1] = { cells = path, color = "accent", style = "path" }
  end
  return list.extend(marks, { here })
end

---@param battle EmblemBattle
---@param ui BattleUi
---@param prospect? Prospect
---@return Mark[]
local function marks(battle, ui, prospect)
  local found = {}
  if ui.danger then
    local name = rl.text("emblem:mark_danger")
    found[1] = { cells = threats.danger(battle), color = DANGER, style = "hatch", glyph = "!", name = name }
  end
  local selected = focus.selected(battle, ui)
  if focus.is_forming(battle, ui) then
    found[#found + 1] =
      { cells = battle.data.starts, color = MOVE_RANGE, glyph = "+", name = rl.text("emblem:mark_start") }
    if selected then
      return list.extend(found, { { cells = { selected.cell }, color = "accent", style = "outline" } })
    end
    local studied = focus.unit_at(battle, ui.hover)
    if studied and studied.side == "player" then return found end
  end
  if selected then return list.extend(found, plan_marks(battle, ui, selected, prospect)) end
  local shown = not battle:is_over() and (focus.unit_at(battle, ui.hover) or focus.inspected(battle, ui))
  if not shown or (shown.side == "player" and units.is_done(shown)) then return found end
  local reach = threats.next_reach(battle, shown)
  return list.extend(found, ranges(battle, shown, reach, threats.from(battle, shown, reach), ui.danger))
end

---@param battle EmblemBattle
---@param ui BattleUi
---@param prospect? Prospect
---@return BoardWidget
function board.draw(battle, ui, prospect)
  local map, shaded, tiles = battle.data.map, {}, legend()
  for cell = 1, battle.data.fog and #map.tiles or 0 do
    if not battle:sees(cell) then shaded[#shaded + 1] = cell end
  end
  local first = battle:side("player")[1]
  ---@type BoardWidget
  local widget = {
    type = "board",
    id = "battle",
    grow = 1,
    focus = true,
    columns = map.width,
    rows = map.height,
    tiles = map.tiles,
    legend = tiles,
    shaded = shaded,
    marks = marks(battle, ui, prospect),
    pieces = pieces(battle, tiles, not ui.pending and focus.selected(battle, ui) or nil),
    cursor = ui.cursor or (first and first.post),
    action = { type = "press" },
    hover = { type = "hover" },
    hint = hints.board(battle, ui),
  }
  hooks.board_drawn:fire(widget, battle)
  return widget
end

return board
