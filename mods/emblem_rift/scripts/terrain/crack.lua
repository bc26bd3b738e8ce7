-- Starts to give way under anyone who does not fly.
local effects = require("emblem.lib.effects")
local rl = require("riftloom")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")

---@type TerrainEffect
local effect = {
  params = { becomes = "emblem_rift:crumbling_floor" },
  on_cross = function(battle, cell, params, unit)
    if rl.get("emblem:move_type", units.class(unit).move_type).flies then return end
    terrain.change(battle, { cell }, params.becomes)
  end,
}

return effects.terrain:define(effect)
