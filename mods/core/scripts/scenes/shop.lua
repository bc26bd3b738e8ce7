-- A shop: stock, services, selling and restocking.
local chart = require("core.lib.screen.chart")
local frame = require("core.lib.screen.frame")
local list = require("core.lib.list")
local parties = require("core.lib.party")
local rewards = require("core.lib.rewards")
local rl = require("riftloom")
local targets = require("core.lib.screen.targets")
local texts = require("core.lib.texts")
local w = require("core.lib.widgets")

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
---@field sprite? string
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

---@param data ShopData
---@return boolean
local function is_spent(data)
  return data.limit ~= nil and #data.bought >= data.limit
end

---@param party Party
---@param data ShopData
---@param index integer
---@return Widget
local function offer_row(party, data, index)
  local offer = data.offers[index]
  local row = frame.entry(rewards.look(party, offer.reward), {
    id = "offer_" .. index,
    offer.list_price and w.small(rl.text("core:list_price", { price = offer.list_price })) or false,
    offer.sold and w.small(rl.text("core:sold")) or frame.price(offer.price, party:check_price(offer.price) and "bad"),
  })
  targets.offer(party, offer.reward, { type = "buy", index = index }, row, offer.price)
  if offer.sold or is_spent(data) then
    row.disabled, row.tooltip = true, rl.text(offer.sold and "core:sold" or "core:limit_reached")
  end
  return row
end

---@param title string
---@param rows Widget[]
---@return Widget|false
local function shelf(title, rows)
  return #rows > 0
    and w.panel({
      grow = 1,
      w.heading(rl.text(title)),
      w.column({ id = title, scroll = true, gap = 5, children = rows }),
    })
end

---@param game Game
---@param data ShopData
---@return Widget
local function counter(game, data)
  return w.panel({
    width = 250,
    w.row({ justify = "center", w.icon(data.sprite or "core:nodes/shop", 130) }),
    data.text and w.text(texts.show(data.text), "muted") or false,
    { type = "spacer" },
    chart.members(parties.open(game, data.party)),
    data.restock and frame.guarded(game, {
      type = "button",
      text = rl.text("core:restock"),
      detail = rl.text("core:price", { price = data.restock.price }),
      command = { type = "restock" },
    }) or false,
    { type = "button", style = "primary", text = rl.text("core:leave"), keys = { "l" }, command = { type = "leave" } },
  })
end

---Asks who gets a purchase, or whether a sale is meant, since none can be taken back.
---@param party Party
---@param data ShopData
---@param command Command
---@return Widget?
local function dialog(party, data, command)
  local offer, ware = data.offers[command.index], wares(party, data)[command.index]
  if command.type == "buy" then return offer and targets.dialog(party, offer.reward, command) end
  return ware
    and w.dialog({
      width = 460,
      frame.entry(rewards.look(party, ware.reward), { style = "inset" }),
      {
        type = "button",
        style = "primary",
        text = rl.text("core:sell_for", { price = ware.price }),
        focus = true,
        action = { type = "give", command = command },
      },
      { type = "button", text = rl.text("core:cancel"), keys = { "escape" }, action = { type = "cancel" } },
    })
end

return rl.scenes:define({
  start = function(_, data, args)
    for field, value in pairs(args) do
      data[field] = value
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
        if is_spent(data) then return "core:limit_reached" end
        if party:check_price(offer.price) then return party:check_price(offer.price) end
        return rewards.check(party, offer.reward, command.target)
      end,
      apply = function(game, data, command)
        local party, offer = parties.open(game, data.party), data.offers[command.index]
        offer.sold = not offer.service or nil
        table.insert(data.bought, rl.copy(offer.reward))
        party:add_gold(-offer.price)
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
        party:add_gold(ware.price)
      end,
    },
    restock = {
      check = function(game, data)
        if not data.restock then return "core:no_such_choice" end
        return parties.open(game, data.party):check_price(data.restock.price)
      end,
      apply = function(game, data)
        local party, restock = parties.open(game, data.party), data.restock
        party:add_gold(-restock.price)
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
    local party, stock, services = parties.open(game, data.party), {}, {}
    for index, offer in ipairs(data.offers) do
      table.insert(offer.service and services or stock, offer_row(party, data, index))
    end
    local selling = list.map(wares(party, data), function(ware, index)
      return frame.entry(rewards.look(party, ware.reward), {
        action = { type = "aim", command = { type = "sell", index = index } },
        ware.holder and w.small(texts.show(ware.holder), "info") or false,
        frame.price(ware.price, "good"),
      })
    end)
    local is_small = #stock + #selling == 0
    local shelves = w.row({
      align = "stretch",
      width = is_small and 860,
      height = is_small and 500,
      counter(game, data),
      shelf("core:for_sale", stock),
      shelf("core:services", services),
      shelf("core:selling", selling),
    })
    return frame.page(party, {
      title = texts.show(data.title),
      screens = true,
      scenery = is_small,
      body = is_small and w.column({ align = "center", justify = "center", shelves }) or shelves,
      dialog = ui.aiming and dialog(party, data, ui.aiming),
    })
  end,

  input = function(_, _, ui, action)
    return targets.input(ui, action)
  end,
})
