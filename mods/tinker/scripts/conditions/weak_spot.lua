-- The strongest enemy squad starts under a status, which lasts long enough for the armies to meet.
local list = require("core.lib.list")
local squads = require("tinker.lib.squads")

return require("tinker.lib.battle.conditions"):define({
  params = { status = "tinker:weaken", turns = 6 },
  on_arrayed = function(battle, params)
    local strongest = list.best(battle:side("enemy"), function(squad)
      return squads.power(squad.units)
    end)
    if strongest then battle:afflict(strongest, params.status, params.turns) end
  end,
})
