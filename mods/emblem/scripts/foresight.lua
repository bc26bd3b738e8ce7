-- Keeps the danger zone true to enemies that will not go as far as they could.
local list = require("core.lib.list")
local mind = require("core.lib.mind")
local rl = require("riftloom")

---The tactics that walk to their prey, which most units have.
---@type table<Mind, boolean>
local ROAMS = {}
for _, tactic in ipairs(rl.list("emblem:tactic")) do
  for _, use in ipairs(tactic.mind.behaviours or {}) do
    if use.id == "core:approach" then ROAMS[tactic.mind] = true end
  end
end

rl.on("emblem:foreseen", function(cells, battle, unit)
  if not unit.mind and ROAMS[battle:mind(unit)] then return nil end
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
