-- Joins lava and graves to Emblem's battles.
local graves = require("emblem_rift.lib.graves")
local lava = require("emblem_rift.lib.lava")
local movement = require("emblem.lib.movement")
local rl = require("riftloom")
local units = require("emblem.lib.units")

rl.on("core:turn_closing", function(battle, side)
  if lava.is_present(battle) then
    for _, unit in ipairs(battle:side(side)) do
      lava.burn(battle, unit)
    end
  end
  if side == "enemy" then graves.raise_due(battle) end
end, { scope = "emblem:battle" })

rl.on("emblem:waited", function(battle, unit)
  graves.destroy(battle, unit.cell)
end)

rl.on("emblem:terrain_changed", function(battle)
  for _, grave in ipairs(table.clone(graves.all(battle))) do
    if not movement.can_enter(battle, grave.unit, grave.unit.cell) then graves.destroy(battle, grave.unit.cell) end
  end
end)

rl.on("emblem:refitted", function(battle)
  for _, grave in ipairs(graves.all(battle)) do
    units.refit(grave.unit)
  end
end)
