-- Between runs: new, seeded and daily runs, the sight setting, and the high scores.
local menu = require("funcy.lib.screen.menu")
local rl = require("riftloom")
local scores = require("funcy.lib.scores")

local LARGEST_SEED = 2 ^ 53 - 1

---@param game Game
---@param seed? integer
---@param daily? boolean
local function begin(game, seed, daily)
  local options = { sight = game:profile().fast_sight and "fast" or nil, daily = daily }
  game:begin({ slot = menu.SLOT, seed = seed, options = options })
end

return rl.scenes:define({
  commands = {
    begin = {
      fields = { seed = "integer?" },
      list = function()
        return { { type = "begin" } }
      end,
      check = function(_, _, command)
        return command.seed and (command.seed < 0 or command.seed > LARGEST_SEED) and "funcy:bad_seed" or nil
      end,
      apply = function(game, _, command)
        begin(game, command.seed)
      end,
    },
    daily = {
      apply = function(game)
        begin(game, scores.daily_seed(game.setup.date or "0"), true)
      end,
    },
    switch_sight = {
      apply = function(game)
        game:profile().fast_sight = not game:profile().fast_sight or nil
      end,
    },
  },
  view = menu.draw,
  input = menu.input,
})
