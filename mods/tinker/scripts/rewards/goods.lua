-- `{id}`: one of the `tinker:goods`, kept until it is used in the hub.
local armies = require("tinker.lib.run.armies")
local rl = require("riftloom")

return require("core.lib.rewards"):define({
  look = function(party, reward)
    local goods, owned = rl.get("tinker:goods", reward.id), armies.of(party.game).goods[reward.id]
    local name = rl.text(owned and "tinker:counted" or goods.name, { name = rl.text(goods.name), count = owned })
    return { name = name, sprite = goods.icon, detail = rl.text(goods.description) }
  end,
  grant = function(party, reward)
    local goods = armies.of(party.game).goods
    goods[reward.id] = (goods[reward.id] or 0) + 1
  end,
})
