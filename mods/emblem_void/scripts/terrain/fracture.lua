-- Terrain that `hurts` does so to whoever ends their side's phase on it, except a boss.
local list = require("core.lib.list")
local rl = require("riftloom")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")

---@param ground any
---@return integer?
local function damage_of(ground)
  return ground["emblem_void:hurts"]
end

local HURTFUL = list.filter(rl.list("emblem:terrain"), damage_of)

rl.on("core:turn_closing", function(battle, side)
  if #terrain.among(battle.data.map, HURTFUL) == 0 then return end
  for _, unit in ipairs(battle:side(side)) do
    local ground = battle:terrain(unit.cell)
    local damage = damage_of(ground)
    if damage and not units.is_boss(unit) then battle:hurt(unit, damage, ground.name) end
  end
end, { scope = "emblem:battle" })
