-- Wide halls, with sheets of slick ice across their floors.
local generators = require("funcy.lib.map.generators")
local terrain = require("funcy.lib.terrain")

return generators:define({
  params = {
    halls = 6,
    narrowest = 10,
    widest = 15,
    lowest = 5,
    tallest = 8,
    loops = 1,
    door_chance = 50,
    sheets = 7,
    sheet_size = 18,
  },
  carve = function(draft, params)
    draft:scatter_rooms(params.halls, function()
      return draft.dice:roll(params.narrowest, params.widest), draft.dice:roll(params.lowest, params.tallest)
    end)
    draft:join_all(params.loops)
    draft:hang_doors(params.door_chance)
    for _ = 1, params.sheets do
      draft:spill(terrain.symbol("funcy:ice"), params.sheet_size)
    end
  end,
})
