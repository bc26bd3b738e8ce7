-- Takes no action. At the end of its side's phase one wave comes by the map's gates, and none ever follows.
local behaviours = require("core.lib.behaviours")
local gates = require("emblem_void.lib.gates")

return behaviours:define({
  params = { region = "emblem_void:secret_act", size = 4 },
  on_turn_end = function(battle, me, params)
    if not gates.next_wave(battle, me) then return end
    battle:announce(me, "emblem_void:last_wave", "emblem_void:last_wave_description")
    gates.open(battle, params.region, params.size)
    battle:store("emblem_void").spent = true
  end,
})
