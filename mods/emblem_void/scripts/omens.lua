-- Shows what the Void is about to do: its next echo, its grudge, its next wave, and whom it heals.
local echoes = require("emblem_void.lib.echoes")
local effects = require("emblem.lib.effects")
local gates = require("emblem_void.lib.gates")
local grid = require("riftloom.grid")
local list = require("core.lib.list")
local mind = require("core.lib.mind")
local movement = require("emblem.lib.movement")
local resolve = require("core.lib.params").resolve
local rl = require("riftloom")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")
local warps = require("emblem_void.lib.warps")
local watch = require("emblem_void.lib.watch")

local GHOST = "next_echo"
local HEALED = "#6ce8a070"

---@param battle EmblemBattle
---@return Unit[]
local function bosses_in(battle)
  return list.filter(battle:side("enemy"), units.is_boss)
end

---@param battle EmblemBattle
---@param boss Unit
---@return Cell? cell
---@return Params? params Those of its Loop Echo.
local function next_echo(battle, boss)
  local params = boss.mind and mind.behaviour_params(battle, boss, "emblem_void:loop_echo")
  if not params then return nil, nil end
  return echoes.place(battle, boss, params), params
end

rl.on("emblem:foreseen", function(cells, battle, unit)
  local cell, params = next_echo(battle, unit)
  if not (cell and params) then return nil end
  local budget = math.floor(units.stats(unit).mov * params.percent / 100)
  return list.extend(table.clone(cells), (movement.grid(battle, unit):reach({ from = cell, budget = budget })))
end, { order = 5 })

rl.on("emblem:board_drawn", function(board, battle)
  for _, boss in ipairs(bosses_in(battle)) do
    local cell, params = next_echo(battle, boss)
    if cell and params then
      local echo = rl.get("emblem:unit", params.echo)
      local sprite, name = rl.get("emblem:class", echo.class).sprite, rl.text("emblem_void:loop_echo")
      local ghost = { id = GHOST, cell = cell, sprite = sprite, faded = true, glyph = "&", name = name }
      table.insert(board.pieces, 1, ghost)
      table.insert(board.marks, { cells = { cell }, color = "magic", style = "target" })
    end
    local grudge = watch.grudge(battle, boss)
    if grudge then
      local name = rl.text("emblem_void:grudge")
      table.insert(
        board.marks,
        { cells = { grudge.cell }, color = "warning", style = "target", glyph = "?", name = name }
      )
    end
    if gates.next_wave(battle, boss) == battle:turn() then
      table.insert(board.marks, { cells = terrain.tagged(battle, "gate"), color = "magic", style = "target" })
    end
  end
end)

rl.on("emblem:board_drawn", function(board, battle)
  local healed = {}
  for cell = 1, #battle.data.map.tiles do
    local use = battle:terrain(cell).effect
    if use and use.id == "emblem_void:healing_void" then
      local _, params = resolve(effects.terrain, use)
      for _, near in ipairs(grid.area(battle:size(), cell, { type = "diamond", radius = params.range })) do
        local is_ground = near == cell or next(battle:terrain(near).costs)
        if is_ground and not list.contains(healed, near) then healed[#healed + 1] = near end
      end
    end
  end
  if #healed > 0 then table.insert(board.marks, 1, { cells = healed, color = HEALED, style = "outline" }) end
end)

rl.on("emblem:cell_described", function(notes, battle, cell)
  local use = battle:terrain(cell).effect
  if use and use.id == "emblem_void:healing_void" then
    local _, params = resolve(effects.terrain, use)
    table.insert(notes, rl.text("emblem_void:healing_note", params))
  end
  local damage = battle:terrain(cell)["emblem_void:hurts"]
  if damage then table.insert(notes, rl.text("emblem_void:fracture_note", { damage = damage })) end
  local exit = warps.partner(battle.data.map, cell)
  if exit and battle:sees(exit) and battle:unit_at(exit) then table.insert(notes, rl.text("emblem_void:warp_note")) end
  for _, boss in ipairs(bosses_in(battle)) do
    local grudge, turn = watch.grudge(battle, boss), gates.next_wave(battle, boss)
    if next_echo(battle, boss) == cell then table.insert(notes, rl.text("emblem_void:echo_note")) end
    if grudge and grudge.cell == cell then
      table.insert(notes, rl.text("emblem_void:grudge_note", { name = rl.text(units.name(boss)) }))
    end
    if turn and terrain.is(battle, cell, "gate") then
      table.insert(notes, rl.text("emblem_void:gate_note", { turn = turn }))
    end
  end
end)

rl.present("core:announced", function(event)
  return event.name == "emblem_void:loop_echo" and { { type = "remove", piece = GHOST } } or nil
end)

rl.present("emblem_void:tile_collapsed", function(event)
  return {
    { type = "burst", cells = { event.cell }, color = "bad", sprite = "emblem_void:terrain/time_fracture" },
    { type = "shake", together = true, sound = "core:ice" },
  }
end)
