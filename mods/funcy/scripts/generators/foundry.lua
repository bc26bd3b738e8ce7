-- Two ranks of workshops, some lined with iron, with pockets of lava.
local drafts = require("funcy.lib.map.drafts")
local generators = require("funcy.lib.map.generators")
local terrain = require("funcy.lib.terrain")

---@param draft funcy.Draft
---@param columns integer
local function add_workshops(draft, columns)
  local plot_width, plot_height = math.floor((draft.width - 2) / columns), math.floor((draft.height - 2) / 2)
  for column = 0, columns - 1 do
    for rank = 0, 1 do
      local width, height = draft.dice:roll(5, math.max(5, plot_width - 4)), draft.dice:roll(4, plot_height - 4)
      local left = 2 + column * plot_width + draft.dice:roll(0, math.max(0, plot_width - width - 3))
      local top = 2 + rank * (plot_height + 1) + draft.dice:roll(0, plot_height - height - 2)
      local room = { left = left, top = top, right = left + width - 1, bottom = top + height - 1 }
      if draft:fits(room, 1) then draft:add_room(room) end
    end
  end
end

return generators:define({
  params = { columns = 4, loops = 3, door_chance = 60, iron_chance = 40, pockets = 6, pocket_size = 5 },
  carve = function(draft, params)
    add_workshops(draft, params.columns)
    draft:join_all(params.loops)
    draft:hang_doors(params.door_chance)
    for _, room in ipairs(draft.rooms) do
      if draft.dice:chance(params.iron_chance) then
        draft:paint(draft:cells_of(room, 1), drafts.WALL, terrain.symbol("funcy:iron_wall"))
      end
    end
    for _ = 1, params.pockets do
      draft:spill(terrain.symbol("funcy:lava"), params.pocket_size)
    end
  end,
})
