-- How graves, portals, lava and Warp Strike are shown and explained.
local behaviours = require("core.lib.behaviours")
local graves = require("emblem_rift.lib.graves")
local lava = require("emblem_rift.lib.lava")
local list = require("core.lib.list")
local mind = require("core.lib.mind")
local portals = require("emblem_rift.lib.portals")
local rl = require("riftloom")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")

---@param unit integer
---@param cell Cell
---@return Piece
local function grave_piece(unit, cell)
  return { id = "grave_" .. unit, cell = cell, sprite = "emblem_rift:terrain/grave", scale = 0.8 }
end

rl.on("emblem:board_drawn", function(board, battle)
  for _, grave in ipairs(graves.all(battle)) do
    if battle:sees(grave.unit.cell) then
      local piece = grave_piece(grave.unit.id, grave.unit.cell)
      piece.label = tostring(math.max(1, grave.rises - battle:turn() + 1))
      piece.glyph, piece.name = "&", rl.text("emblem_rift:grave")
      table.insert(board.pieces, 1, piece)
    end
  end
  for _, cell in ipairs(terrain.tagged(battle, "portal")) do
    if battle:terrain(cell).effect and portals.next_wave(battle, cell) == battle:turn() then
      table.insert(board.marks, { cells = { cell }, color = "magic", style = "target" })
    end
  end
end)

---@param battle EmblemBattle
---@param enemy Unit
---@return Cell? cell Where its Warp Strike would land if the turn ended now.
local function warp_landing(battle, enemy)
  local params = enemy.mind and mind.behaviour_params(battle, enemy, "emblem_rift:warp_strike")
  return params and behaviours:get("emblem_rift:warp_strike").propose(battle, enemy, params, {})
end

rl.on("emblem:board_drawn", function(board, battle)
  for _, enemy in ipairs(battle:side("enemy")) do
    local cell = battle:sees(enemy.cell) and warp_landing(battle, enemy)
    if cell then table.insert(board.marks, { cells = { cell }, color = "warning", style = "target", glyph = "?" }) end
  end
end)

rl.on("emblem:foreseen", function(cells, battle, enemy)
  local cell = warp_landing(battle, enemy)
  return cell and list.extend({ cell }, cells)
end, { order = 5 })

rl.on("emblem:cell_described", function(notes, battle, cell)
  for _, grave in ipairs(graves.all(battle)) do
    if grave.unit.cell == cell then
      local values = { name = rl.text(units.name(grave.unit)), turn = math.max(battle:turn(), grave.rises) }
      table.insert(notes, rl.text("emblem_rift:grave_note", values))
    end
  end
  if terrain.is(battle, cell, "portal") and battle:terrain(cell).effect then
    table.insert(notes, rl.text("emblem_rift:portal_note", { turn = (portals.next_wave(battle, cell)) }))
  end
  local hp, name = lava.heat(battle, cell)
  if hp > 0 then table.insert(notes, rl.text("emblem_rift:burn_note", { name = rl.text(name), hp = hp })) end
end)

---@param event any
---@param key string
---@param color Color
---@return Cue
local function log(event, key, color)
  return { type = "log", text = rl.text(key, { name = rl.text(event.name), turn = event.rises }), color = color }
end

rl.present("emblem_rift:grave_dug", function(event)
  return {
    { type = "spawn", spawned = grave_piece(event.unit, event.cell) },
    log(event, "emblem_rift:log_grave_dug", "warning"),
  }
end)

rl.present("emblem_rift:grave_destroyed", function(event)
  return {
    { type = "remove", piece = "grave_" .. event.unit, sound = "core:block" },
    log(event, "emblem_rift:log_grave_destroyed", "good"),
  }
end)

rl.present("emblem_rift:portal_sealed", function(event)
  return {
    { type = "burst", cells = { event.cell }, color = "magic", sound = "core:warp" },
    log(event, "emblem_rift:log_portal_sealed", "good"),
  }
end)

rl.present("emblem_rift:floor_fell", function()
  return {
    { type = "shake", sound = "emblem:blast" },
    { type = "log", text = rl.text("emblem_rift:log_floor_fell"), color = "warning" },
  }
end)
