-- Lets the player raise an attribute of their choice.
local effects = require("funcy.lib.effects")
local progress = require("funcy.lib.progress")
local prompts = require("funcy.lib.prompts")

return effects:define({
  apply = function(floor, _, cause)
    local title = cause.name or "funcy:choose_attribute"
    prompts.ask(floor, { title = title, text = "funcy:choose_attribute", options = progress.boons(true) })
  end,
})
