-- Tells Emblem's bot what a player would read off the map: where lava burns, and what is worth a Wait.
local graves = require("emblem_rift.lib.graves")
local grid = require("riftloom.grid")
local rl = require("riftloom")
local terrain = require("emblem.lib.terrain")

-- Killing a plain enemy is worth 100.
local PORTAL_WORTH = 120
local GRAVE_WORTH = 50
local NOWHERE, HEAT = {}, { type = "diamond", radius = 1 }

---@type table<string, integer>, table<string, boolean>
local BURNS, IS_PORTAL = {}, {}
for _, tile in ipairs(rl.list("emblem:terrain")) do
  BURNS[tile.id] = tile["emblem_rift:burns"]
  IS_PORTAL[tile.id] = tile.effect and tile.effect.id == "emblem_rift:portal"
end

rl.on("emblem:advised", function(advice, battle)
  local map, hazards = battle.data.map, advice.hazards
  for _, tile in ipairs(terrain.present(map)) do
    local burns = BURNS[tile.id]
    for _, cell in ipairs(IS_PORTAL[tile.id] and terrain.cells(map, tile.id) or NOWHERE) do
      advice.waits[cell] = PORTAL_WORTH
    end
    for _, cell in ipairs(burns and grid.area(map, terrain.cells(map, tile.id), HEAT) or NOWHERE) do
      hazards[cell] = math.max(hazards[cell] or 0, burns)
    end
  end
  for _, grave in ipairs(graves.all(battle)) do
    local cell = grave.unit.cell
    if battle:sees(cell) then advice.waits[cell] = (advice.waits[cell] or 0) + GRAVE_WORTH end
  end
end)
