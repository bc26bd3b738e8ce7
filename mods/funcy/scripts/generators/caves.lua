-- A cellular automaton smooths noise into caverns, and lakes fill their hollows.
local drafts = require("funcy.lib.map.drafts")
local generators = require("funcy.lib.map.generators")
local terrain = require("funcy.lib.terrain")

---@param draft funcy.Draft
---@param rock integer[] 1 for rock and 0 for air.
---@return integer[]
local function smooth(draft, rock)
  local width, smoothed = draft.width, table.clone(rock)
  for y = 2, draft.height - 1 do
    for cell = draft:cell(2, y), draft:cell(width - 1, y) do
      local around = 0
      for row = cell - width, cell + width, width do
        around = around + rock[row - 1] + rock[row] + rock[row + 1]
      end
      smoothed[cell] = around >= 5 and 1 or 0
    end
  end
  return smoothed
end

return generators:define({
  params = { rock_percent = 47, passes = 3, least_floor = 330, lakes = 3, lake_size = 16 },
  carve = function(draft, params)
    local inside, rock = draft:find_all(drafts.WALL), table.create(#draft.tiles, 1)
    for _, cell in ipairs(inside) do
      rock[cell] = draft.dice:chance(params.rock_percent) and 1 or 0
    end
    for _ = 1, params.passes do
      rock = smooth(draft, rock)
    end
    for _, cell in ipairs(inside) do
      if rock[cell] == 0 then draft.tiles[cell] = drafts.FLOOR end
    end
    draft:keep_largest()
    -- A cramped cave is filled in, and so tried again.
    local open = draft:find_all(drafts.FLOOR)
    if #open < params.least_floor then return draft:paint(open, drafts.FLOOR, drafts.WALL) end
    for _ = 1, params.lakes do
      draft:spill(terrain.symbol("funcy:water"), params.lake_size)
    end
  end,
})
