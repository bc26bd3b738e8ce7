-- Emblem's bot hands the other games' scenes to their own bots.
local rl = require("riftloom")

local GUESTS = { ["funcy:floor"] = "funcy:skilled", ["tinker:battle"] = "tinker:skilled" }

rl.bots:change("emblem:skilled", function(bot)
  local choose = bot.choose
  bot.choose = function(game, memory, dice)
    local guest = GUESTS[game:scene() or ""]
    -- Each visit starts with an empty memory.
    memory.guest = guest and (memory.guest or {})
    if guest then return rl.bots:get(guest).choose(game, memory.guest, dice) end
    return choose(game, memory, dice)
  end
end)
