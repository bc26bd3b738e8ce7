-- Makes the attack that the game scores highest, walking to it first if need be.
local behaviours = require("core.lib.behaviours")
local list = require("core.lib.list")

return behaviours:define({
  params = { may_move = true },
  ---@param battle Battle
  ---@param me Fighter
  propose = function(battle, me, params)
    local attack = list.best(battle:attacks(me), function(option)
      return (params.may_move or option.from == me.cell) and option.score or nil
    end)
    if not attack then return nil, "core:passed_no_attack" end
    return attack.from == me.cell and attack.command or battle:move_command(me, attack.from)
  end,
})
