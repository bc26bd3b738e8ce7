local battle_nodes = require("emblem.lib.run.battle_nodes")
local nodes = require("core.lib.nodes")

return nodes:define(battle_nodes.fighting("battle", {
  name = "emblem:node.battle",
  description = "emblem:node.battle_text",
  sprite = "core:nodes/battle",
  color = "bad",
}))
