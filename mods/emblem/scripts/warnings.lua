-- Shows what is coming, to the player and to the bot alike: marked blasts, waves, recruits and the objective's goal.
local hints = require("emblem.lib.screen.hints")
local list = require("core.lib.list")
local phases = require("emblem.lib.phases")
local rl = require("riftloom")
local terrain = require("emblem.lib.terrain")
local waves = require("emblem.lib.waves")
local words = require("emblem.lib.screen.words")

---@param battle EmblemBattle
---@return {cells: Cell[], name: string, damage: integer}[]
local function blasts(battle)
  local found = {}
  for _, unit in ipairs(battle.data.units) do
    local memory = unit.mind and unit.mind.memory and unit.mind.memory["emblem:wind_up"]
    if memory then found[#found + 1] = memory.blast end
  end
  return found
end

rl.on("emblem:board_drawn", function(board, battle)
  ---@param cells Cell[]
  ---@param color Color
  ---@param style string
  ---@param glyph string
  ---@param name string
  local function mark(cells, color, style, glyph, name)
    table.insert(board.marks, { cells = cells, color = color, style = style, glyph = glyph, name = rl.text(name) })
  end
  local goal = phases.objective(battle).goal
  if goal then mark(terrain.tagged(battle, goal), "good", "outline", "=", "emblem:mark_goal") end
  for _, recruit in ipairs(battle:side("neutral")) do
    if battle:sees(recruit.cell) then mark({ recruit.cell }, "good", "target", "?", "emblem:mark_recruit") end
  end
  if waves.next_turn(battle) == battle:turn() then
    mark(waves.landings(battle), "warning", "target", "?", "emblem:mark_wave")
  end
  local signed = {}
  for _, blast in ipairs(blasts(battle)) do
    board.hint = hints.named("blast")
    mark(blast.cells, "warning", "hatch", "%", blast.name)
    mark(blast.cells, "warning", "outline", "%", blast.name)
    for _, cell in ipairs(blast.cells) do
      local sign = { id = "blast_" .. cell, cell = cell, sprite = "emblem:effects/warning", flat = true, scale = 0.5 }
      sign.glyph, sign.name = "%", rl.text(blast.name)
      if not signed[cell] then table.insert(board.pieces, 1, sign) end
      signed[cell] = true
    end
  end
  for _, piece in ipairs(board.pieces) do
    local unit = signed[piece.cell] and piece.badges and battle:unit_at(piece.cell)
    if unit and unit.side ~= "enemy" then table.insert(piece.badges, "emblem:effects/warning") end
  end
end)

rl.on("emblem:cell_described", function(notes, battle, cell)
  for _, blast in ipairs(blasts(battle)) do
    if list.contains(blast.cells, cell) then
      table.insert(notes, rl.text("emblem:blast_note", { name = rl.text(blast.name), hp = blast.damage }))
    end
  end
  local turn, unit = waves.next_turn(battle), battle:unit_at(cell)
  if turn and list.contains(waves.landings(battle), cell) then
    table.insert(notes, rl.text("emblem:wave_note", { turn = turn }))
  end
  if unit and unit.side == "neutral" then
    table.insert(notes, rl.text("emblem:recruit_note", { name = words.unit(unit) }))
  end
end)

rl.on("emblem:advised", function(advice, battle)
  for _, blast in ipairs(blasts(battle)) do
    for _, cell in ipairs(blast.cells) do
      advice.hazards[cell] = (advice.hazards[cell] or 0) + blast.damage
    end
  end
end)
