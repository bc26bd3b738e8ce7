-- Keeps the danger zone true to enemies that will not go as far as they could.
local list = require("core.lib.list")
local mind = require("core.lib.mind")
local rl = require("riftloom")

rl.on("emblem:foreseen", function(cells, battle, unit)
  local attack = mind.behaviour_params(battle, unit, "core:attack")
  if attack and not attack.may_move and not mind.behaviour_params(battle, unit, "core:approach") then
    return { unit.cell }
  end
  local hold = not attack and mind.behaviour_params(battle, unit, "emblem:hold_post")
  if not hold then return nil end
  return list.filter(cells, function(cell)
    return battle:distance(cell, unit.post) <= hold.range
  end)
end)
