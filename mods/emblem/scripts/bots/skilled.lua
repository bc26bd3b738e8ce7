-- Plays whole runs by legal commands, knowing only what a player can see.
local battle = require("emblem.lib.bot.battle")
local rl = require("riftloom")

return rl.bots:define({
  campaign = "emblem:emblem",
  choose = function(game, memory, dice)
    local scene, data = game:scene()
    if scene ~= "emblem:battle" then return dice:pick(game:legal()) end
    memory.battle = memory.battle or {}
    return battle.choose(game, data, memory.battle)
  end,
})
