-- Goes for whoever is nearest, with ties settled by the dice. Without a weapon it does nothing.
local behaviours = require("core.lib.behaviours")
local forecasts = require("emblem.lib.forecasts")
local list = require("core.lib.list")

---@param battle EmblemBattle
---@param me Unit
---@param command Command
local function try(battle, me, command)
  if not battle:check(me, command) then battle:apply(me, command) end
end

return behaviours:define({
  ---@param battle EmblemBattle
  ---@param me Unit
  propose = function(battle, me)
    local nearest = #forecasts.armaments(battle, me) > 0 and battle:nearest_foe(me)
    return nearest and battle:foes_within(me, battle:distance(me.cell, nearest.cell)), "emblem:passed_unarmed"
  end,
  ---@param battle EmblemBattle
  ---@param me Unit
  ---@param nearest Unit[]
  perform = function(battle, me, _, _, nearest)
    local victim = assert(battle.game:dice("emblem:combat"):pick(nearest))
    local attack = list.best(battle:attacks(me), function(option)
      return option.target == victim and -battle:distance(me.cell, option.from) or nil
    end)
    local distances = battle:walking_distances(me, { victim.cell })
    local cell = attack and attack.from or list.least(battle:reachable(me), distances)
    try(battle, me, battle:move_command(me, cell or me.cell))
    if attack then try(battle, me, attack.command) end
  end,
})
