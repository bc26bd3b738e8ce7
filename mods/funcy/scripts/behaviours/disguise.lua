-- Lies still, passing for an item, until a foe is beside it. In a game without disguises it simply lies in wait.
local behaviours = require("core.lib.behaviours")

return behaviours:define({
  params = {
    looks = { "funcy:heal_potion", "funcy:blink_scroll", "funcy:luck_ring", "funcy:longsword", "funcy:chain" },
  },
  ---@param battle Battle
  on_placed = function(battle, me, params)
    me.disguise = battle.game:dice("funcy:disguise"):pick(params.looks)
  end,
  on_damaged = function(_, _, _, memory)
    memory.sprung = true
  end,
  propose = function(battle, me, _, memory)
    return me.disguise or not (battle.unmask or memory.sprung), "funcy:passed_unmasked"
  end,
  perform = function(battle, me, _, memory)
    memory.sprung = #battle:foes_within(me, 1) > 0
    if memory.sprung and battle.unmask then battle:unmask(me) end
  end,
})
