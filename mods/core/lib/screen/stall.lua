-- Draws a shop.
local chart = require("core.lib.screen.chart")
local frame = require("core.lib.screen.frame")
local list = require("core.lib.list")
local rewards = require("core.lib.rewards")
local rl = require("riftloom")
local targets = require("core.lib.screen.targets")
local texts = require("core.lib.texts")
local w = require("core.lib.widgets")

-- A shop with no more than this, and nothing to buy from the party, shows cards and not shelves.
local MOST_CARDS = 4

local stall = {}

---@param party Party
---@param look Look
---@param deal Offer|Ware
---@param is_ware boolean
---@param reason? string
---@return Widget
local function tooltip(party, look, deal, is_ware, reason)
  local own, sum = look.tooltip, party:explain_price(deal, is_ware)
  if type(own) == "function" then own = own() end
  return w.column({
    gap = 4,
    type(own) == "string" and w.small(own, "text") or own or w.text(look.name, "accent"),
    sum and w.small(sum, "accent") or false,
    reason and w.small(reason, "bad") or false,
  })
end

---@param party Party
---@param data ShopData
---@param index integer
---@param width? number Of its card. Without one, it is a row.
---@return Widget
local function offer_widget(party, data, index, width)
  local offer = data.offers[index]
  local look, box = rewards.look(party, offer.reward), { id = "offer_" .. index, width = width }
  local refusal = offer.sold and "core:sold" or data.limit and #data.bought >= data.limit and "core:limit_reached"
  local reason = refusal and rl.text(refusal)
    or targets.offer(party, offer.reward, { type = "buy", index = index }, box, offer.price)
  local tag = w.row({
    gap = 6,
    justify = "center",
    offer.list_price and w.small(rl.text("core:list_price", { price = offer.list_price })) or false,
    reason and not width and w.icon("core:icons/lock", 16) or false,
    frame.price(offer.price, party:check_price(offer.price) and "bad"),
  })
  box[1] = offer.sold and w.row({ justify = "center", w.icon("core:map/done", 20), w.text(rl.text("core:sold")) })
    or tag
  box.style, box.disabled = reason and "inset", offer.sold
  box.tooltip = w.later(tooltip, party, look, offer, false, reason)
  if not width then return frame.entry(look, box) end
  if reason and not offer.sold then table.insert(box, 1, frame.barred(reason)) end
  return frame.card(look, box)
end

---@param party Party
---@param ware Ware
---@param index integer
---@return Widget
local function ware_row(party, ware, index)
  local look = rewards.look(party, ware.reward)
  return frame.entry(look, {
    id = "ware_" .. index,
    action = { type = "aim", command = { type = "sell", index = index } },
    tooltip = w.later(tooltip, party, look, ware, true),
    w.column({
      gap = 0,
      align = "end",
      frame.price(ware.price, "good"),
      ware.holder and w.small(texts.show(ware.holder), "info") or false,
    }),
  })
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

---@param party Party
---@param data ShopData
---@return Widget
local function counter(party, data)
  local keeper = w.icon(data.sprite or "core:portraits/merchant", 168, "ally")
  return w.panel({
    width = 256,
    w.stack({ style = "inset", padding = 0, w.icon("core:icons/halo", 168, "accent"), keeper }),
    data.text and w.small(texts.show(data.text), "text") or false,
    { type = "spacer" },
    chart.members(party),
    data.restock and frame.guarded(party.game, {
      type = "button",
      id = "restock",
      text = rl.text("core:restock"),
      detail = rl.text("core:price", { price = data.restock.price }),
      tooltip = rl.text("core:about_restock", { step = data.restock.step }),
      command = { type = "restock" },
    }) or false,
    frame.leave_button(),
  })
end

---Asks whether a sale is meant, since none can be taken back.
---@param party Party
---@param ware Ware
---@param command Command
---@return Widget
local function sale_dialog(party, ware, command)
  return w.dialog({
    width = 460,
    frame.entry(rewards.look(party, ware.reward), { style = "inset" }),
    {
      type = "button",
      id = "sell",
      style = "primary",
      text = rl.text("core:sell_for", { price = ware.price }),
      focus = true,
      action = { type = "give", command = command },
    },
    frame.cancel_button(),
  })
end

---@param party Party
---@param data ShopData
---@param wares Ware[]
---@param aiming? Command A purchase that lacks its target, or a sale that is not yet confirmed.
---@return Widget
function stall.draw(party, data, wares, aiming)
  local floor = w.row({ align = "stretch", justify = "center", counter(party, data) })
  if #data.offers <= MOST_CARDS and #wares == 0 then
    for index = 1, #data.offers do
      floor[#floor + 1] = offer_widget(party, data, index, #data.offers == MOST_CARDS and 240 or 280)
    end
  else
    local stock, services = {}, {}
    for index, offer in ipairs(data.offers) do
      table.insert(offer.service and services or stock, offer_widget(party, data, index))
    end
    local selling = list.map(wares, function(ware, index)
      return ware_row(party, ware, index)
    end)
    list.extend(
      floor,
      { shelf("core:for_sale", stock), shelf("core:services", services), shelf("core:selling", selling) }
    )
  end
  local offer = aiming and aiming.type == "buy" and data.offers[aiming.index]
  local ware = aiming and aiming.type == "sell" and wares[aiming.index]
  return frame.page(party, {
    title = texts.show(data.title),
    screens = true,
    backdrop = data.backdrop,
    body = w.column({ justify = "center", floor }),
    dialog = aiming
      and (offer and targets.dialog(party, offer.reward, aiming) or ware and sale_dialog(party, ware, aiming)),
  })
end

return stall
