local armies = require("tinker.lib.run.armies")
local figures = require("tinker.lib.run.figures")
local list = require("core.lib.list")
local rl = require("riftloom")
local w = require("core.lib.widgets")

local terms = figures.commanders

---@param party Party
---@param list_price integer
---@return integer
local function price_of(party, list_price)
  return math.floor(list_price * (terms.discounts[armies.of(party.game).hires + 1] or 100) / 100)
end

return require("core.lib.nodes"):define({
  name = "tinker:node_recruitment",
  description = "tinker:about_node_recruitment",
  sprite = "core:nodes/recruit",
  color = "magic",
  preview = function(party)
    local prices =
      { least = price_of(party, terms.ranks[1].price), most = price_of(party, terms.ranks[#terms.ranks].price) }
    return w.small(rl.text("tinker:commander_prices", prices), "accent")
  end,
  enter = function(party, node)
    local dice, offers = party.game:dice("tinker:shops"), {}
    local types, ranks = dice:shuffled(terms.types), dice:shuffled(terms.ranks)
    local taught = dice:shuffled(list.filter(rl.list("tinker:ability"), function(ability)
      return ability.taught
    end))
    for index = 1, math.min(#types, #ranks, #taught, dice:roll(terms.offers.min, terms.offers.max)) do
      local rank, level = ranks[index], armies.act_of(node.floor).recruit_level
      local reward = { type = "tinker:commander", id = types[index], level = level, leadership = rank.leadership }
      local price = price_of(party, rank.price)
      reward.ability = taught[index].id
      offers[index] = { reward = reward, price = price, list_price = price < rank.price and rank.price or nil }
    end
    offers[#offers + 1] = { reward = { type = "tinker:promotion" }, price = 0 }
    party:push("core:shop", {
      title = "tinker:node_recruitment",
      text = "tinker:recruitment_text",
      sprite = "tinker:portraits/sergeant",
      backdrop = "core:backdrops/camp",
      offers = offers,
      limit = 1,
    })
  end,
})
