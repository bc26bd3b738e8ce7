local bonuses = require("emblem.lib.run.bonuses")
local nodes = require("core.lib.nodes")
local rl = require("riftloom")
local state = require("emblem.lib.run.state")
local w = require("core.lib.widgets")

---@param game Game
---@return boolean
local function is_shut(game)
  return state.of(game).shops < bonuses.total(game, "closed_shops")
end

return nodes:define({
  name = "emblem:node.shop",
  description = "emblem:node.shop_text",
  sprite = "core:nodes/shop",
  color = "accent",
  preview = function(party)
    return is_shut(party.game) and w.small(rl.text("emblem:node.shop_shut"), "bad") or nil
  end,
  enter = function(party)
    local run, terms, shut = state.of(party.game), state.economy.shop, is_shut(party.game)
    run.shops = run.shops + 1
    if shut then
      return party:push("core:choice", { title = "emblem:node.shop", text = "emblem:node.shop_shut", rewards = {} })
    end
    local request = { table = state.act(party.game).shop }
    party:push("core:shop", {
      title = "emblem:node.shop",
      text = "emblem:node.shop_greeting",
      sprite = "emblem:portraits/merchant",
      offers = party:stock(request),
      buys = true,
      restock = { price = terms.restock, step = terms.restock_step, request = request },
    })
  end,
})
