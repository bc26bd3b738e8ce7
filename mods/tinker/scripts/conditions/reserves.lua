-- One marked squad regains a fallen unit each round.
local effects = require("tinker.lib.battle.effects")
local list = require("core.lib.list")
local statuses = require("core.lib.statuses")

return require("tinker.lib.battle.conditions"):define({
  params = { status = "tinker:reserves" },
  on_arrayed = function(battle, params)
    local largest = list.best(battle:side("enemy"), function(squad)
      return not squad.boss and #squad.units or nil
    end)
    if largest then battle:afflict(largest, params.status, effects.LASTING) end
  end,
  on_round = function(battle, params)
    for _, squad in ipairs(battle:side("enemy")) do
      local unit = statuses.find(squad, params.status) and effects.revive(squad)
      if unit then
        battle.game:emit({ type = "tinker:revived", name = squad.name, cell = squad.cell, unit = unit.type })
      end
    end
  end,
})
