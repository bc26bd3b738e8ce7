-- Grows a few patches, each from a cell of a zone: a copse, a lake, a fall of rock.
local cells = require("core.lib.cells")
local drafts = require("emblem.lib.generation.drafts")
local map_steps = require("emblem.lib.generation.map_steps")

---@type MapStep
local step = {
  params = { tile = "cover", count = { 1, 1 }, size = { 2, 4 }, x = { 0, 100 }, y = { 0, 100 } },
  run = function(draft, params)
    local dice, seeds = draft.dice, drafts.open_ground(draft, params)
    for index = 1, math.min(#seeds, dice:roll(params.count[1], params.count[2])) do
      local frontier, known = { seeds[index] }, { [seeds[index]] = true }
      for _ = 1, math.min(#draft.tiles, dice:roll(params.size[1], params.size[2])) do
        local cell = table.remove(frontier, dice:roll(1, #frontier))
        drafts.paint(draft, cell, params.tile)
        for _, beside in ipairs(cells.beside(draft, cell)) do
          if not known[beside] then frontier[#frontier + 1] = beside end
          known[beside] = true
        end
      end
    end
  end,
}

return map_steps:define(step)
