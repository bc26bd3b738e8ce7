-- Pushes an ally one step away.
local cells = require("core.lib.cells")
local movement = require("emblem.lib.movement")
local skills = require("emblem.lib.skills")

return skills:define({
  can_target = function(battle, unit, target)
    local to = cells.beyond(battle:size(), unit.cell, target.cell)
    return to ~= nil and battle:can_stand(target, to)
  end,
  perform = function(battle, unit, target)
    movement.place(battle, target, { cells.beyond(battle:size(), unit.cell, target.cell) })
  end,
})
