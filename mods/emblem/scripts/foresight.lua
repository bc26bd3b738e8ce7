-- Keeps the danger zone true to enemies that will not go as far as they could.
local cells = require("core.lib.cells")
local mind = require("core.lib.mind")
local rl = require("riftloom")

-- Only a cache, for units that are no bosses.
---@type table<Mind|false, integer|boolean>
local tethers = {}

---@param battle EmblemBattle
---@param unit Unit
---@return integer|boolean tether How far from its post it strikes from, or else whether it stands still.
local function tether_of(battle, unit)
  local attack = mind.behaviour_params(battle, unit, "core:attack")
  if attack then return not attack.may_move and not mind.behaviour_params(battle, unit, "core:approach") end
  local hold = mind.behaviour_params(battle, unit, "emblem:hold_post")
  return hold and hold.range or false
end

rl.on("emblem:foreseen", function(stands, battle, unit)
  local own = not unit.mind and battle:mind(unit)
  local tether = tethers[own]
  if tether == nil then
    tether = tether_of(battle, unit)
    if own then tethers[own] = tether end
  end
  if type(tether) == "boolean" then return tether and { unit.cell } or nil end
  local map, distance, near = battle.data.map, cells.distance, {}
  for index = 1, #stands do
    if distance(map, stands[index], unit.post) <= tether then table.insert(near, stands[index]) end
  end
  return near
end)
