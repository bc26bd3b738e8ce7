local rl = require("riftloom")
local scores = require("funcy.lib.scores")

return rl.campaigns:define({
  id = "funcy:funcy",
  menu = "funcy:menu",
  files = { scores.FILE },
  options = { sight = { "blocked", "fast" } },
  start = function(game)
    game:push("funcy:delve")
  end,
  settle = function(_, result, setup)
    return result.score and not setup.scenario and { [scores.FILE] = scores.line(result, setup) } or nil
  end,
})
