-- Moves `power` tiles in a line. Only the last is touched, and nobody gets a parting blow.
local directions = require("funcy.lib.directions")
local figures = require("funcy.lib.figures")
local movement = require("funcy.lib.movement")
local senses = require("funcy.lib.senses")
local skills = require("funcy.lib.skills")

return skills:define({
  aimed = true,
  check = function(floor, _, direction)
    if figures.condition(floor.hero, "roots") then return "funcy:rooted" end
    local ahead = floor.hero.cell + directions.offset(floor.data, direction)
    local other = floor:fighter_at(ahead)
    return (floor:tile(ahead).solid or (other and senses.notices(floor, other))) and "funcy:blocked" or nil
  end,
  use = function(floor, power, direction)
    local hero, offset = floor.hero, directions.offset(floor.data, direction)
    for _ = 1, power do
      if floor:tile(hero.cell + offset).solid or floor:fighter_at(hero.cell + offset) then break end
      floor:move(hero, hero.cell + offset)
    end
    movement.arrive(floor)
  end,
})
