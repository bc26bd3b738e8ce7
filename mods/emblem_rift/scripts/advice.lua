-- Tells Emblem's bot what a player would read off the map: where lava burns, and what is worth a Wait.
local cells = require("core.lib.cells")
local graves = require("emblem_rift.lib.graves")
local rl = require("riftloom")

-- Killing a plain enemy is worth 100.
local PORTAL_WORTH = 120
local GRAVE_WORTH = 50

---@type table<string, integer>, table<string, boolean>
local BURNS, IS_PORTAL = {}, {}
for _, tile in ipairs(rl.list("emblem:terrain")) do
  BURNS[tile.id] = tile["emblem_rift:burns"]
  IS_PORTAL[tile.id] = tile.effect and tile.effect.id == "emblem_rift:portal"
end

rl.on("emblem:advised", function(advice, battle)
  local map, hazards = battle.data.map, advice.hazards
  for cell, tile in ipairs(map.tiles) do
    if IS_PORTAL[tile] then advice.waits[cell] = PORTAL_WORTH end
    if BURNS[tile] then
      hazards[cell] = math.max(hazards[cell] or 0, BURNS[tile])
      for _, near in ipairs(cells.beside(map, cell)) do
        hazards[near] = math.max(hazards[near] or 0, BURNS[tile])
      end
    end
  end
  for _, grave in ipairs(graves.all(battle)) do
    local cell = grave.unit.cell
    if battle:sees(cell) then advice.waits[cell] = (advice.waits[cell] or 0) + GRAVE_WORTH end
  end
end)
