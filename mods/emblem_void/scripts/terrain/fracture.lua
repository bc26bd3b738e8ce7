-- Terrain that `hurts` does so to whoever ends their side's phase on it, except a boss.
local rl = require("riftloom")
local units = require("emblem.lib.units")

rl.on("core:turn_closing", function(battle, side)
  for _, unit in ipairs(battle:side(side)) do
    local ground = battle:terrain(unit.cell)
    local damage = ground["emblem_void:hurts"]
    if damage and not units.is_boss(unit) then battle:hurt(unit, damage, ground.name) end
  end
end, { scope = "emblem:battle" })
