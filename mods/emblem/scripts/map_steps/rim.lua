-- Makes the top and bottom edges ragged: `percent` of each becomes the tile, in runs of two.
local drafts = require("emblem.lib.generation.drafts")
local map_steps = require("emblem.lib.generation.map_steps")

---@type MapStep
local step = {
  params = { tile = "wall", percent = 50 },
  run = function(draft, params)
    for _, row in ipairs({ 0, (draft.height - 1) * draft.width }) do
      for x = 1, draft.width - 1, 2 do
        if draft.dice:chance(params.percent) then
          drafts.paint(draft, row + x, params.tile)
          drafts.paint(draft, row + x + 1, params.tile)
        end
      end
    end
  end,
}

return map_steps:define(step)
