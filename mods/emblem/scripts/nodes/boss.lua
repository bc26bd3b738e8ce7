local battle_nodes = require("emblem.lib.run.battle_nodes")
local nodes = require("core.lib.nodes")
local state = require("emblem.lib.run.state")
local stories = require("core.lib.stories")

---@param party Party
local function fight(party)
  party.game:push("emblem:fight", { sort = "boss" })
end

return nodes:define(battle_nodes.fighting("boss", {
  name = "emblem:node.boss",
  description = "emblem:node.boss_text",
  sprite = "core:nodes/boss",
  color = "bad",
  enter = function(party)
    if not stories.play(party, "core:boss", state.act(party.game).id, "story") then fight(party) end
  end,
  resume = function(party, _, _, tag)
    if tag == "story" then fight(party) end
  end,
}))
