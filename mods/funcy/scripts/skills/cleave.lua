-- Strikes up to `power` adjacent foes, the weakest first.
local combat = require("funcy.lib.combat")
local senses = require("funcy.lib.senses")
local skills = require("funcy.lib.skills")

return skills:define({
  check = function(floor)
    return not senses.adjacent_threats(floor)[1] and "funcy:nothing_in_reach" or nil
  end,
  use = function(floor, power)
    local foes = senses.adjacent_threats(floor)
    table.sort(foes, function(a, b)
      return a.hp < b.hp or (a.hp == b.hp and a.id < b.id)
    end)
    for index = 1, math.min(power, #foes) do
      combat.strike(floor, floor.hero, foes[index])
    end
  end,
})
