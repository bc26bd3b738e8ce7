-- Round clearings, dotted with giant stalks and joined by overgrown trails.
local drafts = require("funcy.lib.map.drafts")
local generators = require("funcy.lib.map.generators")
local terrain = require("funcy.lib.terrain")

---Fills in what lies outside the ellipse that fits a room.
---@param draft funcy.Draft
---@param room funcy.Room
local function round_off(draft, room)
  local across, down = (room.right - room.left + 1) / 2, (room.bottom - room.top + 1) / 2
  for y = room.top, room.bottom do
    for x = room.left, room.right do
      local dx, dy = (x - room.left + 0.5) / across - 1, (y - room.top + 0.5) / down - 1
      if dx * dx + dy * dy > 1 then draft.tiles[draft:cell(x, y)] = drafts.WALL end
    end
  end
end

return generators:define({
  params = { clearings = 9, smallest = 5, widest = 10, tallest = 7, loops = 3, stalks = 8, pools = 2, pool_size = 5 },
  carve = function(draft, params)
    draft:scatter_rooms(params.clearings, function()
      return draft.dice:roll(params.smallest + 1, params.widest), draft.dice:roll(params.smallest, params.tallest)
    end)
    for _, room in ipairs(draft.rooms) do
      round_off(draft, room)
    end
    draft:join_all(params.loops)
    for _ = 1, params.stalks do
      draft:spill(drafts.WALL, 1)
    end
    for _ = 1, params.pools do
      draft:spill(terrain.symbol("funcy:water"), params.pool_size)
    end
  end,
})
