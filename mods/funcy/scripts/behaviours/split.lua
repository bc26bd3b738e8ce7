-- Hurt badly enough, it becomes two, once. Each has half of the hit points that were left, and is marked `halved`.
local behaviours = require("core.lib.behaviours")

return behaviours:define({
  -- `into` names the twin's definition, if it is not the fighter's own.
  params = { at_percent = 50, into = "" },
  ---@param battle Battle
  on_damaged = function(battle, me, params)
    local hp = battle:health(me)
    if me.halved or hp == 0 or not battle:is_down_to(me, params.at_percent) then return end
    local twin = battle:summon_near(me, params.into ~= "" and params.into or me.definition, 1) --[[@as any]]
    if not twin then return end
    me.halved, twin.halved, twin.worthless = true, true, me.worthless
    battle:set_health(me, math.ceil(hp / 2))
    battle:set_health(twin, math.ceil(hp / 2))
    battle.game:emit({ type = "funcy:said", text = "funcy:log_split", values = { name = battle:name(me) } })
  end,
})
