-- Tells Emblem's bot what a player would read off the map: where lava burns, and what is worth a Wait.
local graves = require("emblem_rift.lib.graves")
local grid = require("riftloom.grid")
local list = require("core.lib.list")
local rl = require("riftloom")
local terrain = require("emblem.lib.terrain")

-- Killing a plain enemy is worth 100.
local PORTAL_WORTH = 120
local GRAVE_WORTH = 50
local NOWHERE, HEAT = {}, { type = "diamond", radius = 1 }
local BURNS = "emblem_rift:burns"

---@param tile any
---@return boolean
local function is_portal(tile)
  return tile.effect ~= nil and tile.effect.id == "emblem_rift:portal"
end

local NOTABLE = list.filter(rl.list("emblem:terrain"), function(tile)
  return tile[BURNS] or is_portal(tile)
end)

rl.on("emblem:advised", function(advice, battle)
  local map, hazards = battle.data.map, advice.hazards
  for _, tile in ipairs(terrain.among(map, NOTABLE)) do
    local burns = tile[BURNS]
    for _, cell in ipairs(is_portal(tile) and terrain.cells(map, tile.id) or NOWHERE) do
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
