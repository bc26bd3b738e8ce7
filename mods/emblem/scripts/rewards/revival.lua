-- A fallen unit returns, with 1 HP.
local bonuses = require("emblem.lib.run.bonuses")
local list = require("core.lib.list")
local rewards = require("core.lib.rewards")
local rl = require("riftloom")
local state = require("emblem.lib.run.state")
local units = require("emblem.lib.units")

return rewards:define({
  look = function()
    return {
      name = rl.text("emblem:run.revival"),
      detail = rl.text("emblem:run.revival_text"),
      sprite = "emblem:icons/blessing",
    }
  end,
  targets = function(party)
    return state.of(party.game).fallen
  end,
  check = function(party)
    return #party:members() >= bonuses.roster_limit(party.game) and "emblem:run.roster_full" or nil
  end,
  grant = function(party, _, unit)
    list.remove(state.of(party.game).fallen, unit)
    units.refit(unit)
    unit.hp = 1
    table.insert(party:members(), unit)
  end,
})
