local armies = require("tinker.lib.run.armies")
local loot = require("core.lib.loot")

return require("core.lib.nodes"):define({
  name = "tinker:node_treasure",
  description = "tinker:about_node_treasure",
  sprite = "core:nodes/treasure",
  color = "warning",
  enter = function(party, node)
    local found = loot.roll(party, armies.act_of(node.floor).treasure, 1)
    party:push(
      "core:choice",
      { title = "tinker:node_treasure", backdrop = "core:backdrops/vault", rewards = found, forced = true }
    )
  end,
})
