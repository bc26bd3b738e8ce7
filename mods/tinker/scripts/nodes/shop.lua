local armies = require("tinker.lib.run.armies")
local figures = require("tinker.lib.run.figures")
local list = require("core.lib.list")
local prizes = require("tinker.lib.run.prizes")
local rl = require("riftloom")

local STALL_PLACES, PRICE_STEP = 2, 10

---@param game Game
---@param act any
---@return Offer[]
local function stock(game, act)
  local dice, offers, taken = game:dice("tinker:shops"), {}, {}
  local function offer(reward, price)
    offers[#offers + 1], taken[reward.id] = { reward = reward, price = price }, true
  end
  local types = dice:shuffled(prizes.unit_types())
  for index = 1, math.min(#types, dice:roll(figures.shop.units.min, figures.shop.units.max)) do
    offer(prizes.unit(game, types[index]), types[index].price)
  end
  for _ = 1, STALL_PLACES do
    local reward = dice:chance(act.stall_chance) and prizes.artifact(game, dice, dice:chance(act.major_chance), taken)
    if reward then offer(reward, rl.get("tinker:artifact", reward.id).price) end
  end
  for _ = 1, STALL_PLACES do
    local reward = dice:chance(figures.shop.scroll_chance) and prizes.spell(game, dice, taken)
    if reward then
      local band = rl.get("tinker:scroll", rl.get("tinker:spell", reward.id).tier).price
      offer(reward, band.min + PRICE_STEP * dice:roll(0, math.max(0, math.floor((band.max - band.min) / PRICE_STEP))))
    end
  end
  return offers
end

---@return Offer[]
local function shelf()
  local goods = table.clone(rl.list("tinker:goods"))
  table.sort(goods, function(a, b)
    return a.order < b.order
  end)
  return list.map(goods, function(record)
    return { reward = { type = "tinker:goods", id = record.id }, price = record.price, service = true }
  end)
end

return require("core.lib.nodes"):define({
  name = "tinker:node_shop",
  description = "tinker:about_node_shop",
  sprite = "core:nodes/shop",
  color = "accent",
  enter = function(party, node)
    local offers = list.extend(stock(party.game, (armies.act_of(node.floor))), shelf())
    party:push(
      "core:shop",
      { title = "tinker:node_shop", text = "tinker:shop_text", backdrop = "core:backdrops/market", offers = offers }
    )
  end,
})
