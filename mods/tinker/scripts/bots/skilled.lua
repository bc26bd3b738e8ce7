-- Plays whole runs by legal commands, from what the screens show.
local armies = require("tinker.lib.run.armies")
local chores = require("tinker.lib.bot.chores")
local open = require("tinker.lib.run.party").open
local strategy = require("tinker.lib.bot.strategy")
local tactics = require("tinker.lib.bot.tactics")

return require("riftloom").bots:define({
  campaign = "tinker:tinker",
  choose = function(game, memory, dice)
    local scene, data = game:scene()
    if scene == "tinker:battle" then return tactics.choose(game, data, memory) end
    if scene == "tinker:hub" then return chores.next(armies.of(game)) or { type = "leave" } end
    if (scene == "core:map" or scene == "core:shop") and chores.next(armies.of(game)) then
      return { type = "open", scene = "tinker:hub" }
    end
    if strategy[scene] then return strategy[scene](open(game), data) end
    return dice:pick(game:legal()) --[[@as Command]]
  end,
})
