-- Rolls each cell of a zone from `mix`, a weight for each role or terrain.
local drafts = require("emblem.lib.generation.drafts")
local map_steps = require("emblem.lib.generation.map_steps")

---@type MapStep
local step = {
  params = { mix = {}, x = { 0, 100 }, y = { 0, 100 } },
  run = function(draft, params)
    local tiles, weights = {}, {}
    for tile, weight in pairs(params.mix) do
      tiles[#tiles + 1], weights[#weights + 1] = tile, weight
    end
    for _, cell in ipairs(drafts.zone(draft, params)) do
      drafts.paint(draft, cell, draft.dice:weighted(tiles, weights) or "ground")
    end
  end,
}

return map_steps:define(step)
