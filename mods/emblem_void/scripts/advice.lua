-- Tells Emblem's bot what a player would read off the map: where not to stand, and what to break.
local list = require("core.lib.list")
local rl = require("riftloom")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")
local warps = require("emblem_void.lib.warps")

-- Losing its skills for a turn is about as bad for a unit as losing this much HP.
local NULL_HAZARD = 2
-- Killing a plain enemy is worth 100.
local VOID_WORTH = 40
local SHATTER_WORTH = 200

local IS_WARP = list.to_set(warps.TILES)

---@type table<string, integer>
local HAZARDS = {}
for _, tile in ipairs(rl.list("emblem:terrain")) do
  if list.contains(tile.tags, "null") then HAZARDS[tile.id] = NULL_HAZARD end
  HAZARDS[tile.id] = tile["emblem_void:hurts"] or HAZARDS[tile.id]
end
local NOTABLE = list.filter(rl.list("emblem:terrain"), function(tile)
  return IS_WARP[tile.id] or HAZARDS[tile.id]
end)

---@param battle EmblemBattle
---@return integer worth Of a Healing Void. It is wasted on a boss that is still reeling from the last.
local function void_worth(battle)
  local boss = list.find(battle.data.units, units.is_boss)
  if not boss then return VOID_WORTH end
  return boss.statuses and 0 or SHATTER_WORTH
end

rl.on("emblem:advised", function(advice, battle)
  for _, tile in ipairs(terrain.among(battle.data.map, NOTABLE)) do
    local is_warp, hazard = IS_WARP[tile.id], HAZARDS[tile.id]
    for _, cell in ipairs(terrain.cells(battle.data.map, tile.id)) do
      if is_warp then advice.shunned[cell] = true end
      if hazard then advice.hazards[cell] = (advice.hazards[cell] or 0) + hazard end
    end
  end
  for _, unit in ipairs(battle.data.units) do
    if unit.definition == "emblem_void:healing_void" then advice.targets[unit.id] = void_worth(battle) end
  end
end)
