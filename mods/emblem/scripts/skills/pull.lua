-- Its owner steps back, and an ally takes its place.
local cells = require("core.lib.cells")
local movement = require("emblem.lib.movement")
local skills = require("emblem.lib.skills")

return skills:define({
  can_target = function(battle, unit, target)
    local to = cells.beyond(battle:size(), target.cell, unit.cell)
    return to ~= nil and battle:can_stand(unit, to) and movement.can_enter(battle, target, unit.cell)
  end,
  perform = function(battle, unit, target)
    local from = unit.cell
    movement.place(battle, unit, { cells.beyond(battle:size(), target.cell, from) })
    movement.place(battle, target, { from })
  end,
})
