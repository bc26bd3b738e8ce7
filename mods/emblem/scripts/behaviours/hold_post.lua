-- Attacks only from within `range` of where it entered the battle.
local behaviours = require("core.lib.behaviours")
local list = require("core.lib.list")

return behaviours:define({
  params = { range = 1 },
  ---@param battle EmblemBattle
  ---@param me Unit
  propose = function(battle, me, params)
    local attack = list.best(battle:attacks(me), function(option)
      return battle:distance(option.from, me.post) <= params.range and option.score or nil
    end)
    if not attack then
      return me.cell ~= me.post and battle:move_command(me, me.post) or nil, "emblem:passed_at_post"
    end
    return attack.from == me.cell and attack.command or battle:move_command(me, attack.from)
  end,
})
