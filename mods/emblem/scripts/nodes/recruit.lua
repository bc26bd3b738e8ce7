local battle_nodes = require("emblem.lib.run.battle_nodes")
local nodes = require("core.lib.nodes")

return nodes:define(battle_nodes.fighting("recruit", {
  name = "emblem:node.recruit",
  description = "emblem:node.recruit_text",
  sprite = "core:nodes/recruit",
  color = "magic",
}))
