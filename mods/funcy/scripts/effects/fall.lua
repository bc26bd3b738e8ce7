-- Drops the hero one depth.
local effects = require("funcy.lib.effects")

return effects:define({
  apply = function(floor)
    floor:say("funcy:log_fell", nil, "warning")
    floor.data.ending = { way = "fall" }
  end,
})
