-- Draws a river or a wall from top to bottom, with crossings spread along it. `wander` is the percentage of rows in
-- which it bends.
local drafts = require("emblem.lib.generation.drafts")
local map_steps = require("emblem.lib.generation.map_steps")

---@type MapStep
local step = {
  params = { tile = "water", crossing = "bridge", x = { 40, 60 }, gaps = { 2, 2 }, wander = 0 },
  run = function(draft, params)
    local dice, gaps = draft.dice, {}
    local count = math.min(dice:roll(params.gaps[1], params.gaps[2]), math.floor(draft.height / 3))
    for index = 1, count do
      local first = math.floor((index - 1) * draft.height / count) + 1
      gaps[dice:roll(first + 1, math.floor(index * draft.height / count) - (index == count and 1 or 0))] = true
    end
    local left, right = drafts.lines(draft.width, params.x)
    local x = dice:roll(left, right)
    for y = 1, draft.height do
      local row = (y - 1) * draft.width
      drafts.paint(draft, row + x, gaps[y] and params.crossing or params.tile)
      if gaps[y] then
        drafts.paint(draft, row + math.max(1, x - 1), "ground")
        drafts.paint(draft, row + math.min(draft.width, x + 1), "ground")
      elseif dice:chance(params.wander) then
        x = math.clamp(x + (dice:chance(50) and 1 or -1), left, right)
        drafts.paint(draft, row + x, params.tile)
      end
    end
  end,
}

return map_steps:define(step)
