-- Sets a tile at even steps through a zone, mirrored from top to bottom, as the pillars of a hall.
local drafts = require("emblem.lib.generation.drafts")
local map_steps = require("emblem.lib.generation.map_steps")

---@type MapStep
local step = {
  params = { tile = "cover", across = 2, down = 3, x = { 0, 100 }, y = { 0, 100 } },
  run = function(draft, params)
    local left, right = drafts.lines(draft.width, params.x)
    local top = drafts.lines(draft.height, params.y)
    for y = top, math.floor((draft.height - 1) / 2), math.max(1, params.down) do
      for x = left, right, math.max(1, params.across) do
        drafts.paint(draft, (y - 1) * draft.width + x, params.tile)
        drafts.paint(draft, (draft.height - y) * draft.width + x, params.tile)
      end
    end
  end,
}

return map_steps:define(step)
