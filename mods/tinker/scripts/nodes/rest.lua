local armies = require("tinker.lib.run.armies")
local figures = require("tinker.lib.run.figures")
local rl = require("riftloom")
local w = require("core.lib.widgets")

return require("core.lib.nodes"):define({
  name = "tinker:node_rest",
  description = "tinker:about_node_rest",
  sprite = "core:nodes/rest",
  color = "good",
  preview = function(party)
    return armies.of(party.game).no_rest and w.small(rl.text("tinker:no_rest"), "bad") or nil
  end,
  enter = function(party)
    local army, choice = armies.of(party.game), { title = "tinker:node_rest", forced = true }
    choice.backdrop, choice.members = "core:backdrops/camp", true
    choice.text = army.no_rest and "tinker:no_rest" or nil
    choice.rewards = army.no_rest and {}
      or {
        { type = "tinker:recovery", percent = armies.difficulty(party.game).rest_heal },
        { type = "tinker:reorganisation" },
        { type = "core:xp", amount = figures.rest.xp },
      }
    army.no_rest = nil
    party:push("core:choice", choice)
  end,
})
