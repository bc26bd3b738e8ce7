-- The strip under the map where two formations face each other. It is part of the board, so cues can play on it.
local formations = require("tinker.lib.formations")
local list = require("core.lib.list")
local rl = require("riftloom")

local stage = {}

stage.ROWS = 3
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

---The map's tiles, with the stage's below them.
---@param map TileMap
---@param legend table<string, TileLook> Gets the stage's looks.
---@return string[]
function stage.tiles(map, legend)
  local tiles = list.extend(table.clone(map.tiles), table.create(map.width * stage.ROWS, "stage"))
  legend.stage = { sprites = { "tinker:terrain/stage" }, glyph = " " }
  for side, team in pairs(stage.TEAMS) do
    legend[side] = { sprites = { "tinker:terrain/stage_cell" }, team = team, glyph = "_" }
    for slot = 1, 9 do
      tiles[stage.cell(map, side, slot)] = side
    end
  end
  return tiles
end

---A squad as it stands on the map: its leader, and the number of its units.
---@param squad Squad
---@return Piece
function stage.squad_piece(squad)
  local face, hp, max = squad.units[1], 0, 0
  for _, unit in ipairs(list.extend(table.clone(squad.units), squad.fallen)) do
    hp, max = hp + unit.hp, max + unit.max_hp
    if unit.id == squad.leader and unit.hp > 0 then face = unit end
  end
  local piece = { id = squad.id, cell = squad.cell, team = stage.TEAMS[squad.side], name = rl.text(squad.name) }
  if squad.hidden then
    piece.sprite, piece.label = rl.get("tinker:faction", squad.faction).icon, "?"
    return piece
  end
  piece.sprite, piece.flip = rl.get("tinker:unit", face.type).sprite, squad.side == "enemy"
  piece.label, piece.scale = "×" .. #squad.units, squad.boss and 1.25 or nil
  piece.bar = { value = hp, max = max, color = squad.side == "player" and "good" or "bad" }
  piece.badges = list.map(squad.statuses or {}, function(status)
    return rl.get("tinker:status", status.id).icon
  end)
  return piece
end

return stage
