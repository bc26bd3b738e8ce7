-- A veteran leaves its squad to lead a new one.
local armies = require("tinker.lib.run.armies")
local figures = require("tinker.lib.run.figures")
local say = require("tinker.lib.screen.words").say

local LEAST = figures.commanders.promotion_level

return require("core.lib.rewards"):define({
  look = function()
    return {
      name = say("promotion"),
      detail = say("about_promotion", { level = LEAST }),
      sprite = "tinker:icons/leader",
    }
  end,
  targets = function(party)
    return party:members()
  end,
  check = function(party, _, unit)
    if #armies.of(party.game).squads >= figures.most_squads then return "tinker:too_many_squads" end
    return unit.level < LEAST and "tinker:too_green" or nil, { level = LEAST }
  end,
  grant = function(party, _, unit)
    local army = armies.of(party.game)
    armies.detach(army, unit)
    armies.add_squad(army, { unit })
  end,
})
