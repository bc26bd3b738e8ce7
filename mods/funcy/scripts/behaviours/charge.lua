-- After a turn's warning, rushes down a straight line and strikes the first foe in its way.
local behaviours = require("core.lib.behaviours")
local warnings = require("funcy.lib.warnings")

return behaviours:define(warnings.behaviour({
  id = "funcy:charge",
  params = { every = 4, length = 6, run_up = 2, percent = 150, damage = 8 },
  warning = "funcy:log_charge_warning",
  wants = function(battle, me, params, foe)
    return battle:distance(me.cell, foe.cell) >= params.run_up
  end,
  area = function(battle, me, params, dx, dy)
    local line = {}
    for ahead = 1, params.length do
      local cell = warnings.cell(battle, me, dx, dy, ahead, 0)
      if not cell or not (battle:can_stand(me, cell) or battle:fighter_at(cell)) then break end
      line[ahead] = cell
    end
    return line
  end,
  fall = function(battle, me, params, line)
    for _, cell in ipairs(line) do
      local victim = battle:fighter_at(cell)
      if victim and victim.side ~= me.side then return warnings.hit(battle, me, victim, params) end
      if not battle:can_stand(me, cell) then return end
      battle:teleport(me, cell)
    end
  end,
}))
