local battle_nodes = require("emblem.lib.run.battle_nodes")
local nodes = require("core.lib.nodes")

return nodes:define(battle_nodes.fighting("elite", {
  name = "emblem:node.elite",
  description = "emblem:node.elite_text",
  sprite = "core:nodes/elite",
  color = "accent",
}))
