-- Plays whole runs by legal commands, knowing only what a player can see.
local battle = require("emblem.lib.bot.battle")
local rl = require("riftloom")
local scenes = require("emblem.lib.bot.run.scenes")
local state = require("emblem.lib.run.state")
local team = require("emblem.lib.bot.run.team")

-- Past this many commands with no battle, the bot is going round in circles and leaves things to chance.
local MOST_BETWEEN_BATTLES = 400
-- These leave the party as it is, so what the bot has made of it still holds.
local ONLY_LOOKS = { open = true, close = true, toggle = true }

---In another mod's scene, chance finds the way out sooner or later.
---@param game Game
---@param dice Dice
---@return Command
local function any_command(game, dice)
  return dice:pick(game:legal()) --[[@as Command]]
end

return rl.bots:define({
  campaign = "emblem:emblem",
  choose = function(game, memory, dice)
    local scene, data = game:scene()
    if scene == "emblem:battle" then
      memory.battle, memory.between, memory.team = memory.battle or {}, 0, nil
      return battle.choose(game, data, memory.battle)
    end
    memory.between = (memory.between or 0) + 1
    local is_ours = state.of(game) and (data.party or "emblem:party") == "emblem:party"
    local policy = is_ours and memory.between <= MOST_BETWEEN_BATTLES and scenes[scene]
    memory.roster = memory.roster or team.new_memory()
    memory.team = policy and (memory.team or team.of(game, memory.roster)) or nil
    local command = policy and policy(memory.team, data) or any_command(game, dice)
    if not (command and ONLY_LOOKS[command.type]) then memory.team = nil end
    return command
  end,
  instead = function(game, memory, dice, refused)
    local scene, data = game:scene()
    memory.team = nil
    return scene == "emblem:battle" and battle.instead(game, data, memory.battle, refused) or any_command(game, dice)
  end,
})
