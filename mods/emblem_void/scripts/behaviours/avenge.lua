-- Attacks the foe that has hurt it most this turn, if it can reach that one.
local behaviours = require("core.lib.behaviours")
local list = require("core.lib.list")
local watch = require("emblem_void.lib.watch")

return behaviours:define({
  params = { may_move = true },
  ---@param battle EmblemBattle
  ---@param me Unit
  propose = function(battle, me, params)
    local grudge = watch.grudge(battle, me)
    local attack = list.best(grudge and battle:attacks(me) or {}, function(option)
      return option.target == grudge and (params.may_move or option.from == me.cell) and option.score or nil
    end)
    if not attack then return nil, grudge and "emblem_void:passed_unreachable" or "emblem_void:passed_no_grudge" end
    return attack.from == me.cell and attack.command or battle:move_command(me, attack.from)
  end,
})
