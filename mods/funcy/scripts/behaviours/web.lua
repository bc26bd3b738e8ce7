-- Pins a foe that it has a line to. Give it a `cooldown`.
local behaviours = require("core.lib.behaviours")
local list = require("core.lib.list")

return behaviours:define({
  params = { range = 4, status = "funcy:root", turns = 2 },
  ---@param battle Battle
  propose = function(battle, me, params)
    local prey = list.find(battle:foes_within(me, params.range), function(foe)
      return battle:has_line(me.cell, foe.cell)
    end)
    return prey, "funcy:passed_no_line"
  end,
  ---@param battle Battle
  perform = function(battle, me, params, _, foe)
    battle.game:emit({ type = "funcy:flew", actor = me.id, cell = foe.cell, sprite = "funcy:effects/web" })
    battle:afflict(foe, params.status, params.turns)
  end,
})
