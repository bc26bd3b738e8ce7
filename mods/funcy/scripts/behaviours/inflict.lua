-- Its hits have a chance of leaving a status.
local behaviours = require("core.lib.behaviours")

return behaviours:define({
  params = { status = "funcy:poison", chance = 15, turns = 5 },
  ---@param battle Battle
  on_hit = function(battle, _, params, _, details)
    if battle.game:dice("funcy:inflict"):chance(params.chance) then
      battle:afflict(details.target, params.status, params.turns)
    end
  end,
})
