-- The map with its ranges and areas, and under it the formations with the forecast.
local combat = require("tinker.lib.combat")
local field = require("tinker.lib.battle.field")
local focus = require("tinker.lib.screen.focus")
local formations = require("tinker.lib.formations")
local ground = require("tinker.lib.screen.ground")
local hints = require("tinker.lib.screen.hints")
local list = require("core.lib.list")
local maps = require("tinker.lib.maps")
local rl = require("riftloom")
local spells = require("tinker.lib.battle.spells")
local squads = require("tinker.lib.squads")
local stage = require("tinker.lib.screen.stage")

-- Darker than the theme's red, which is lost on grass and sand.
local DANGER = "#b01020"

local board = {}

---@param battle TinkerBattle
---@param foes Squad[]
---@return Mark
local function danger(battle, foes)
  local walkers = {}
  for _, foe in ipairs(foes) do
    if not foe.hidden and not foe.stunned then list.extend(walkers, field.threats(battle, foe)) end
  end
  local cells = list.filter(#walkers > 0 and field.grid(battle):threat(walkers) or {}, function(cell)
    return maps.is_open(battle.data.map, cell)
  end)
  return { cells = cells, color = DANGER, style = "hatch", glyph = "!" }
end

---@param found Squad[]
---@param color Color
---@return Mark
local function brackets(found, color)
  local cells = list.map(found, function(squad)
    return squad.cell
  end)
  return { cells = cells, color = color, style = "target", glyph = "*" }
end

---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@param squad Squad
---@param forecast? SquadForecast
---@return Mark[]
local function order_marks(battle, ui, squad, forecast)
  local reach = battle:reachable(squad)
  local goal = forecast and forecast.from or ui.hover
  local path = goal and field.path(battle, squad, goal)
  return {
    { cells = reach, color = "info", glyph = "+" },
    forecast and brackets({ forecast.target }, "accent") or brackets(focus.targets(battle, squad), "bad"),
    path and { cells = list.extend({ squad.cell }, path), color = "accent", style = "path" } or nil,
  }
end

---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@param forecast? SquadForecast
---@return Mark[]
local function map_marks(battle, ui, forecast)
  local selected, cast, enemy = focus.selected(battle, ui), focus.cast(battle, ui), focus.enemy(battle, ui)
  if cast then
    local area = spells.area(battle.data.map, cast)
    local color = rl.get("tinker:element", rl.get("tinker:spell", cast.spell).element).color
    return {
      { cells = area, color = color },
      { cells = area, color = color, style = "outline", glyph = "%" },
      brackets(spells.targets(battle, cast), "accent"),
    }
  elseif ui.artifact then
    local targets = list.filter(battle.data.squads, function(squad)
      return not battle.game:check({ type = "invoke", artifact = ui.artifact, target = squad.id })
    end)
    return { brackets(targets, "accent") }
  end
  local marks = {}
  if not battle.data.turns then
    marks[#marks + 1] = { cells = battle.data.map.zone, color = "info", glyph = "+" }
  elseif selected and not ui.spell then
    list.extend(marks, order_marks(battle, ui, selected, forecast))
  end
  -- Over the tiles in reach, which is where it matters, and under the path.
  local foes = ui.danger and battle:side("enemy") or { not forecast and enemy or nil }
  table.insert(marks, math.min(2, #marks + 1), danger(battle, foes))
  return list.extend(marks, { { cells = { selected and selected.cell }, color = "accent", style = "outline" } })
end

---@param widget BoardWidget
---@param map GridSize
---@param squad? Squad
---@param damage? integer[]
local function show_formation(widget, map, squad, damage)
  if not squad or squad.hidden then return end
  widget.pieces[#widget.pieces + 1] = stage.portrait(map, squad, squads.portrait(squad))
  for index, unit in ipairs(squad.units) do
    local piece, lost = stage.piece(map, squad.side, unit), damage and damage[index] or 0
    piece.label, piece.faded = lost > 0 and "−" .. lost or nil, lost >= unit.hp
    piece.badges = piece.faded and { "tinker:effects/skull" } or nil
    table.insert(widget.pieces, piece)
    for slot = unit.slot + 1, 9 do
      if formations.has(unit.stats.mask, slot) then
        local shadow = { id = stage.piece_id(squad.side, slot), cell = stage.cell(map, squad.side, slot), glyph = "o" }
        shadow.sprite, shadow.team, shadow.faded, shadow.scale = piece.sprite, piece.team, true, 0.5
        table.insert(widget.pieces, shadow)
      end
    end
  end
end

---@param widget BoardWidget
---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@param forecast? SquadForecast
local function show_stage(widget, battle, ui, forecast)
  local map, mine, cast = battle.data.map, focus.own(battle, ui), focus.cast(battle, ui)
  local enemy, dealt = focus.enemy(battle, ui), forecast and forecast.dealt
  if cast and enemy and list.contains(spells.targets(battle, cast), enemy) then
    dealt = list.map(enemy.units, function(unit)
      return spells.damage(rl.get("tinker:spell", cast.spell), unit)
    end)
  end
  show_formation(widget, map, mine, forecast and forecast.taken)
  show_formation(widget, map, enemy, dealt)
  if not (forecast and forecast.dealt) then return end
  local struck = combat.cells_struck(forecast.squad, forecast.target, forecast.distance)
  local answered = 0
  for index, unit in ipairs(forecast.squad.units) do
    if forecast.taken[index] > 0 then answered = bit32.bor(answered, unit.stats.mask) end
  end
  table.insert(widget.marks, { cells = stage.cells(map, "enemy", struck), color = "bad", glyph = "*" })
  table.insert(widget.marks, { cells = stage.cells(map, "player", answered), color = "warning", glyph = "*" })
end

---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@param forecast? SquadForecast
---@return BoardWidget
function board.draw(battle, ui, forecast)
  local map, biome = battle.data.map, rl.get("tinker:biome", battle.data.force.biome)
  local tiles, legend = ground.draw(map, biome)
  stage.lay(map, biome.color, tiles, legend)
  local foes = 0
  local pieces = list.map(battle.data.squads, function(squad)
    local piece = stage.squad_piece(squad)
    foes = foes + (squad.side == "enemy" and 1 or 0)
    piece.glyph = squad.side == "enemy" and string.char(64 + math.min(26, foes)) or tostring(squad.id % 10)
    piece.faded = squad.side == "player" and squad.attacked
    return piece
  end)
  ---@type BoardWidget
  local widget = {
    type = "board",
    id = "battle",
    focus = true,
    columns = map.width,
    rows = map.height + stage.ROWS,
    tiles = tiles,
    legend = legend,
    marks = map_marks(battle, ui, forecast),
    pieces = pieces,
    cursor = ui.cursor or map.zone[1],
    action = { type = "press" },
    hover = { type = "hover" },
    hint = hints.show(hints.board(battle, ui)),
  }
  show_stage(widget, battle, ui, forecast)
  return widget
end

return board
