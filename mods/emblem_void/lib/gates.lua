-- The waves that come by an arena's gates.
local drafts = require("emblem.lib.generation.drafts")
local enemies = require("emblem.lib.generation.enemies")
local grid = require("riftloom.grid")
local list = require("core.lib.list")
local mind = require("core.lib.mind")
local reinforcements = require("emblem.lib.reinforcements")
local rl = require("riftloom")
local terrain = require("emblem.lib.terrain")

-- How far from a blocked gate an arrival may be put.
local SPREAD = 3

local gates = {}

---@param battle EmblemBattle
---@return {last_wave: integer?, arrivals: integer?, spent: boolean?}
local function record(battle)
  return battle.data.stores.emblem_void or {}
end

---@param battle EmblemBattle
---@param caller Unit
---@return integer? turn At whose end its next wave comes. Nil if none will.
function gates.next_wave(battle, caller)
  if record(battle).spent then return nil end
  if mind.behaviour_params(battle, caller, "emblem_void:last_wave") then return battle:turn() end
  local waves = mind.behaviour_params(battle, caller, "emblem_void:waves")
  return waves and reinforcements.next_turn(battle, waves.every, record(battle).last_wave)
end

---Brings in a wave from a region's pool. The gates take turns.
---@param battle EmblemBattle
---@param region string
---@param count integer
function gates.open(battle, region, count)
  local store, cells = battle:store("emblem_void"), terrain.tagged(battle, "gate")
  local source = { region = region, levels = rl.get("emblem:region", region).levels }
  store.last_wave = battle:turn()
  for _ = 1, #cells > 0 and count or 0 do
    local before = store.arrivals or 0
    local gate = cells[before % #cells + 1]
    local cell = list.best(grid.area(battle:size(), gate, { type = "diamond", radius = SPREAD }), function(near)
      local is_free = drafts.is_firm(battle.data.map.tiles[near]) and not battle:unit_at(near)
      return is_free and -battle:distance(gate, near) or nil
    end)
    store.arrivals = before + 1
    if cell then enemies.reinforce(battle, cell, { promoted = true }, source) end
  end
end

return gates
