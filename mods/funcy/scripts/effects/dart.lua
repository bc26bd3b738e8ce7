-- Shoots from the furthest wall in line with the target, and hits whoever is first in the way.
local combat = require("funcy.lib.combat")
local directions = require("funcy.lib.directions")
local effects = require("funcy.lib.effects")
local list = require("core.lib.list")

return effects:define({
  params = { amount = 3, depths_per_point = 2, range = 6 },
  apply = function(floor, params, cause)
    local lines = list.map(directions.offsets(floor.data), function(offset)
      local line = { cause.target.cell }
      while #line <= params.range and not floor:tile(line[1] + offset).solid do
        table.insert(line, 1, line[1] + offset)
      end
      return line
    end)
    local line = list.best(lines, function(option)
      return #option
    end) --[[@as Cell[] ]]
    floor:emit({ type = "funcy:blasted", cells = line, color = "muted" })
    local amount = params.amount + math.floor(floor.data.depth / params.depths_per_point)
    combat.hurt(floor, combat.caught_in(floor, line)[1], amount, nil, { cause = cause.name })
  end,
})
