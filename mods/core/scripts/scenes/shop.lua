-- A shop: stock, services, selling and restocking.
local frame = require("core.lib.screen.frame")
local list = require("core.lib.list")
local parties = require("core.lib.party")
local rewards = require("core.lib.rewards")
local rl = require("riftloom")
local stall = require("core.lib.screen.stall")
local targets = require("core.lib.screen.targets")

---@class Offer
---@field reward Reward
---@field price integer
---@field list_price? integer Shown beside a lower price.
---@field service? boolean It never sells out, and a restock leaves it.
---@field sold? boolean

---It ends with `{bought = Reward[]}`.
---@class ShopArgs
---@field party string
---@field title string
---@field text? string
---@field sprite? string Its keeper.
---@field backdrop? string A sprite in place of the party's `scenery`.
---@field offers Offer[]
---@field buys? boolean It buys the party's `wares`.
---@field limit? integer How many purchases one visit allows.
---@field restock? {price: integer, step: integer, request: Plain} Calls the party's `stock`; each time costs `step` more.

---@class ShopData: ShopArgs
---@field bought Reward[]

---@param party Party
---@param data ShopData
---@return Ware[]
local function wares(party, data)
  return data.buys and party:wares() or {}
end

---@param party Party
---@param gold integer Negative to spend.
local function trade(party, gold)
  party:add_gold(gold)
  party.game:emit({ type = "core:traded", gold = gold })
end

return rl.scenes:define({
  start = function(_, data, args)
    for field, value in pairs(args) do
      data[field] = value
    end
    for index, offer in ipairs(data.offers) do
      if type(offer.reward) ~= "table" or type(offer.price) ~= "number" then
        error(string.format("offer %d must be `{ reward = { type = ... }, price = ... }`", index))
      end
    end
    data.bought = {}
  end,

  commands = {
    open = frame.open_command,
    buy = {
      fields = { index = "integer", target = "integer?" },
      list = function(game, data)
        local found = {}
        for index, offer in ipairs(data.offers) do
          rewards.add_commands(parties.open(game, data.party), offer.reward, "buy", index, found)
        end
        return found
      end,
      check = function(game, data, command)
        local party, offer = parties.open(game, data.party), data.offers[command.index]
        if not offer then return "core:no_such_choice" end
        if offer.sold then return "core:sold" end
        if data.limit and #data.bought >= data.limit then return "core:limit_reached" end
        if party:check_price(offer.price) then return party:check_price(offer.price) end
        return rewards.check(party, offer.reward, command.target)
      end,
      apply = function(game, data, command)
        local party, offer = parties.open(game, data.party), data.offers[command.index]
        offer.sold = not offer.service or nil
        table.insert(data.bought, rl.copy(offer.reward))
        trade(party, -offer.price)
        party:grant(offer.reward, command.target)
      end,
    },
    sell = {
      fields = { index = "integer" },
      list = function(game, data)
        return list.map(wares(parties.open(game, data.party), data), function(_, index)
          return { type = "sell", index = index }
        end)
      end,
      check = function(game, data, command)
        return not wares(parties.open(game, data.party), data)[command.index] and "core:no_such_choice" or nil
      end,
      apply = function(game, data, command)
        local party = parties.open(game, data.party)
        local ware = wares(party, data)[command.index]
        party:sell(ware)
        trade(party, ware.price)
      end,
    },
    restock = {
      check = function(game, data)
        if not data.restock then return "core:no_such_choice" end
        return parties.open(game, data.party):check_price(data.restock.price)
      end,
      apply = function(game, data)
        local party, restock = parties.open(game, data.party), data.restock
        trade(party, -restock.price)
        restock.price = restock.price + restock.step
        local services = list.filter(data.offers, function(offer)
          return offer.service
        end)
        data.offers = list.extend(party:stock(restock.request), services)
      end,
    },
    leave = {
      apply = function(game, data)
        game:pop({ bought = rl.copy(data.bought) })
      end,
    },
  },

  view = function(game, data, ui)
    local party = parties.open(game, data.party)
    return stall.draw(party, data, wares(party, data), ui.aiming)
  end,

  input = function(_, _, ui, action)
    return targets.input(ui, action)
  end,
})
