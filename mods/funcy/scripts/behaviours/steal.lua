-- A hit takes something from its victim, in a game that has `steal`. The fighter holds it as its `loot`.
local behaviours = require("core.lib.behaviours")

return behaviours:define({
  params = { chance = 100 },
  on_hit = function(battle, me, params, _, details)
    if me.loot or not battle.steal then return end
    if battle.game:dice("funcy:theft"):chance(params.chance) then battle:steal(me, details.target) end
  end,
})
