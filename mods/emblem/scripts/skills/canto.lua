-- After its action, a player's unit may spend the movement that it has left.
local skills = require("emblem.lib.skills")
local units = require("emblem.lib.units")

return skills:define({
  on_acted = function(_, unit)
    if unit.side == "player" and (unit.steps or 0) < units.stats(unit).mov then unit.moved = nil end
  end,
})
