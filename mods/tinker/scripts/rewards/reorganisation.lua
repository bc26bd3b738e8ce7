-- A basic unit for nothing, and then the squad editor.
local figures = require("tinker.lib.run.figures")
local list = require("core.lib.list")
local prizes = require("tinker.lib.run.prizes")
local say = require("tinker.lib.screen.words").say

return require("core.lib.rewards"):define({
  look = function()
    return { name = say("reorganise"), detail = say("about_reorganise"), sprite = "core:nodes/recruit" }
  end,
  grant = function(party)
    local types = { table.unpack(party:dice():shuffled(prizes.unit_types(true)), 1, figures.rest.recruits) }
    local recruits = list.map(types, function(type)
      return prizes.unit(party.game, type)
    end)
    party:push("tinker:hub", {})
    party:push("core:choice", { title = "tinker:reorganise", rewards = recruits })
  end,
})
