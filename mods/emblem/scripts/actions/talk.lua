-- A lord wins over a bystander beside it, who can act at once.
local actions = require("emblem.lib.actions")
local looks = require("emblem.lib.looks")
local rl = require("riftloom")
local units = require("emblem.lib.units")

return actions:define({
  fields = { target = "integer" },
  list = function(battle, _, add)
    for _, bystander in ipairs(battle:side("neutral")) do
      add({ target = bystander.id })
    end
  end,
  check = function(battle, unit, command)
    local target = battle:unit(command.target)
    if not target or target.side ~= "neutral" or not battle:sees(target.cell) then return "emblem:no_such_target" end
    if not units.class(unit).lord then return "emblem:only_lords_talk" end
    return battle:distance(unit.cell, target.cell) ~= 1 and "emblem:out_of_range" or nil
  end,
  apply = function(battle, unit, command)
    local target = assert(battle:unit(command.target))
    target.side, target.recruited, target.boon = unit.side, true, unit.boon and rl.copy(unit.boon)
    units.fit_health(target)
    units.refresh(target)
    battle:report(target, { type = "emblem:recruited", piece = looks.piece(battle, target) })
  end,
})
