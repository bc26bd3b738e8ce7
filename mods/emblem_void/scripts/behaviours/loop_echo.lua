-- A shadow with `percent` of its stats appears where it stood `delay` turns ago, attacks once and vanishes.
local behaviours = require("core.lib.behaviours")
local echoes = require("emblem_void.lib.echoes")

return behaviours:define({
  params = { echo = "emblem_void:loop_echo", percent = 30, delay = 2 },
  free = true,
  propose = echoes.place,
  ---@param battle EmblemBattle
  ---@param me Unit
  perform = function(battle, me, params, memory, cell)
    local explanation = memory.times_used == 1 and "emblem_void:loop_echo_description" or nil
    battle:announce(me, "emblem_void:loop_echo", explanation, params)
    local echo = echoes.make(battle, me, params)
    battle:enter(echo, cell, "emblem_void:log_echo")
    echoes.strike(battle, echo)
    if battle:unit(echo.id) then battle:remove(echo) end
  end,
})
