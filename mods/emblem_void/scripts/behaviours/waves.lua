-- Takes no action. At the end of its side's phase, once in `every` turns, a wave comes by the map's gates.
local behaviours = require("core.lib.behaviours")
local gates = require("emblem_void.lib.gates")

return behaviours:define({
  params = { region = "emblem_void:secret_act", every = 3, size = 2 },
  on_turn_end = function(battle, me, params)
    if gates.next_wave(battle, me) == battle:turn() then gates.open(battle, params.region, params.size) end
  end,
})
