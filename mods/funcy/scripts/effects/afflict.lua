-- Gives a status, for as long as its record says.
local effects = require("funcy.lib.effects")
local rl = require("riftloom")

return effects:define({
  params = { status = "funcy:poison" },
  describe = function(params)
    return { turns = rl.get("funcy:status", params.status).turns }
  end,
  apply = function(floor, params, cause)
    floor:afflict(cause.target, params.status)
  end,
})
