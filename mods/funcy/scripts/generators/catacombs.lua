-- Narrow galleries, far apart, joined by long corridors.
local generators = require("funcy.lib.map.generators")

return generators:define({
  params = { rooms = 10, breadth = 3, shortest = 4, longest = 9, loops = 2, door_chance = 75 },
  carve = function(draft, params)
    draft:scatter_rooms(params.rooms, function()
      local length = draft.dice:roll(params.shortest, params.longest)
      if draft.dice:chance(60) then return length, params.breadth end
      return params.breadth, length
    end)
    draft:join_all(params.loops)
    draft:hang_doors(params.door_chance)
  end,
})
