-- The fallen undead, waiting to rise. A grave holds its unit, which is off the map meanwhile.
local list = require("core.lib.list")
local units = require("emblem.lib.units")

---@class Grave
---@field unit Unit Its `cell` is the grave's.
---@field rises integer The turn at whose end it rises.

local DEFAULT_PERCENT = 50
local NONE = table.freeze({})

local graves = {}

---@param battle EmblemBattle
---@return Grave[]
function graves.all(battle)
  local store = battle.data.stores.emblem_rift
  return store and store.graves or NONE
end

---@param battle EmblemBattle
---@param unit Unit
---@param turns integer
function graves.dig(battle, unit, turns)
  local store, rises = battle:store("emblem_rift"), battle:turn() + turns
  store.graves = list.extend(store.graves or {}, { { unit = unit, rises = rises } })
  battle:report(unit, { type = "emblem_rift:grave_dug", rises = rises })
end

---@param battle EmblemBattle
---@param cell Cell
function graves.destroy(battle, cell)
  local all = graves.all(battle)
  if #all == 0 then return end
  for _, grave in ipairs(table.clone(all)) do
    if grave.unit.cell == cell then
      list.remove(all, grave)
      battle:report(grave.unit, { type = "emblem_rift:grave_destroyed" })
    end
  end
end

---Raises those whose time has come, unless someone stands on them.
---@param battle EmblemBattle
function graves.raise_due(battle)
  local all = graves.all(battle)
  if #all == 0 then return end
  for _, grave in ipairs(table.clone(all)) do
    local unit = grave.unit
    if grave.rises <= battle:turn() and battle:can_stand(unit, unit.cell) then
      list.remove(all, grave)
      local percent = units.class(unit)["emblem_rift:rises_with"] or DEFAULT_PERCENT
      unit.hp, unit.statuses = math.ceil(unit.max_hp * percent / 100), nil
      unit.worthless = "emblem_rift:already_defeated"
      battle:enter(unit, unit.cell, "emblem_rift:log_risen")
    end
  end
end

return graves
