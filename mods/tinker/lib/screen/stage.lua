-- The strip under the map where two formations face each other. It is part of the board, so cues can play on it.
local formations = require("tinker.lib.formations")
local list = require("core.lib.list")
local rl = require("riftloom")
local squads = require("tinker.lib.squads")
local units = require("tinker.lib.units")

local stage = {}

stage.ROWS = 3
-- The two formations and the gap between them.
stage.COLUMNS = 8
stage.PORTRAIT_COLUMNS = 3
stage.TEAMS = { player = "ally", enemy = "enemy" }

---The player's formation faces right, and the enemy's left.
---@param map GridSize
---@param side string
---@param slot integer
---@return Cell
function stage.cell(map, side, slot)
  local rank, lane = formations.position(slot)
  local middle = math.floor(map.width / 2)
  return (map.height + lane - 1) * map.width + (side == "player" and middle - rank or middle + 1 + rank)
end

---@param map GridSize
---@param side string
---@param mask integer
---@return Cell[]
function stage.cells(map, side, mask)
  local found = {}
  for slot = 1, 9 do
    if formations.has(mask, slot) then found[#found + 1] = stage.cell(map, side, slot) end
  end
  return found
end

---@param side string
---@param slot integer
---@return string
function stage.piece_id(side, slot)
  return side .. "_" .. slot
end

---@param map GridSize
---@param side string
---@param unit {type: string, slot: integer, hp: integer, max_hp: integer}
---@return Piece
function stage.piece(map, side, unit)
  local type = rl.get("tinker:unit", unit.type)
  return {
    id = stage.piece_id(side, unit.slot),
    cell = stage.cell(map, side, unit.slot),
    sprite = type.sprite,
    team = stage.TEAMS[side],
    flip = side == "enemy",
    scale = type.width * type.depth > 1 and 1.2 or nil,
    bar = { value = unit.hp, max = unit.max_hp, color = side == "player" and "good" or "bad" },
    name = rl.text(type.name),
    glyph = "o",
  }
end

---Whether the map is wide enough for a portrait and a note on each side.
---@param map GridSize
---@return boolean
function stage.has_portraits(map)
  return map.width >= stage.COLUMNS + 2 * (stage.PORTRAIT_COLUMNS + 2)
end

---@param map GridSize
---@param squad {side: string, name: string}
---@param sprite string
---@return Piece?
function stage.portrait(map, squad, sprite)
  if not stage.has_portraits(map) then return nil end
  local side = squad.side
  return {
    id = side .. "_portrait",
    cell = (map.height + stage.ROWS - 1) * map.width + (side == "player" and 2 or map.width - 1),
    sprite = sprite,
    team = stage.TEAMS[side],
    flip = side == "enemy",
    scale = stage.ROWS - 0.2,
    name = rl.text(squad.name),
    glyph = "&",
  }
end

---Adds the stage below a map's tiles.
---@param map GridSize
---@param color Color
---@param tiles string[]
---@param legend table<string, TileLook>
function stage.lay(map, color, tiles, legend)
  list.extend(tiles, table.create(map.width * stage.ROWS, "stage"))
  legend.stage = { sprites = { "tinker:terrain/stage" }, edge = "tinker:terrain/stage_rail", team = color, glyph = " " }
  for side in pairs(stage.TEAMS) do
    legend[side] = table.clone(legend.stage)
    legend[side].over, legend[side].glyph = "tinker:terrain/stage_" .. side, "_"
    for slot = 1, 9 do
      tiles[stage.cell(map, side, slot)] = side
    end
  end
end

---A squad as it stands on the map: its leader, and the number of its units.
---@param squad Squad
---@return Piece
function stage.squad_piece(squad)
  local piece = { id = squad.id, cell = squad.cell, team = stage.TEAMS[squad.side], name = rl.text(squad.name) }
  if squad.hidden then
    piece.sprite, piece.label = rl.get("tinker:faction", squad.faction).icon, "?"
    return piece
  end
  local hp, max = squads.health(squad)
  for _, unit in ipairs(squad.fallen) do
    max = max + unit.max_hp
  end
  piece.sprite, piece.flip = units.type(squads.face(squad)).sprite, squad.side == "enemy"
  piece.label, piece.scale = "×" .. #squad.units, squad.boss and 1.3 or 1.08
  piece.bar = { value = hp, max = max, color = squad.side == "player" and "good" or "bad" }
  piece.badges = { squad.side == "player" and squad.attacked and "core:map/done" or nil }
  for _, status in ipairs(squad.statuses or {}) do
    table.insert(piece.badges, rl.get("tinker:status", status.id).icon)
  end
  return piece
end

return stage
