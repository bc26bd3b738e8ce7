-- A finishing step. Puts a few single tiles on the open ground of a zone, and sees that each can be walked to.
local drafts = require("emblem.lib.generation.drafts")
local map_steps = require("emblem.lib.generation.map_steps")

---@type MapStep
local step = {
  params = { tile = "portal", count = { 1, 1 }, x = { 0, 100 }, y = { 0, 100 } },
  run = function(draft, params)
    local open = drafts.open_ground(draft, params)
    for index = 1, math.min(#open, draft.dice:roll(params.count[1], params.count[2])) do
      drafts.paint(draft, open[index], params.tile)
      drafts.reserve(draft, open[index])
    end
    drafts.connect(draft)
  end,
}

return map_steps:define(step)
