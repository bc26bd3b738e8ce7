-- The shop: its stock, its services and errands, and the pack to sell from.
local frame = require("core.lib.screen.frame")
local inventory = require("funcy.lib.screen.inventory")
local items = require("funcy.lib.items")
local list = require("core.lib.list")
local looks = require("funcy.lib.looks")
local quests = require("funcy.lib.quests")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")
local shop = require("funcy.lib.shop")
local w = require("core.lib.widgets")
local words = require("funcy.lib.screen.words")

local store = {}

---@param gold integer
---@return Widget
local function price(gold)
  return w.text(rl.text("funcy:price", { gold = gold }), "accent")
end

---@param floor funcy.Floor
---@return Widget[]
local function stock(floor)
  return list.map(floor.data.shop.stock, function(item, slot)
    local record, sprite, team = items.record(item), looks.item_sprite(floor.journey, item)
    local detail = inventory.comparison(floor.hero, item) or words.describe(record)
    -- The stock is named, so its colour would give away what the pack's unknown items are.
    team = items.is_known(floor.journey, item) and team or nil
    local look = { sprite = sprite, team = team, name = rl.text(record.name), detail = detail }
    local row = { price(record.price), padding = 5, focus = slot == 1, command = { type = "buy", slot = slot } }
    row.tooltip = words.describe(record)
    return frame.guarded(floor.game, frame.entry(look, row))
  end)
end

---@param floor funcy.Floor
---@return Widget[]
local function services(floor)
  local rows = list.map(rl.list("funcy:service"), function(service)
    local row = { price(shop.fee(floor, service)), padding = 5, command = { type = "service", id = service.id } }
    local values = { price = service.price, each = service.per_depth }
    row.tooltip = rl.text(service.per_depth > 0 and "funcy:fee_by_depth_tip" or "funcy:fee_tip", values)
    return frame.guarded(floor.game, frame.entry({ sprite = service.icon, name = rl.text(service.name) }, row))
  end)
  ---@param quest any
  ---@param title string
  ---@param command Command
  local function errand(quest, title, command)
    local look =
      { sprite = quest.icon, name = words.say(title, { quest = quest.name }), detail = words.describe(quest) }
    table.insert(rows, frame.guarded(floor.game, frame.entry(look, { command = command })))
  end
  local offered = floor.data.shop.quest
  if offered then errand(rl.get("funcy:quest", offered), "funcy:accept_quest", { type = "accept" }) end
  for _, quest in ipairs(quests.list(floor.journey, "active")) do
    if quest.deliver then errand(quest, "funcy:deliver_quest", { type = "deliver", id = quest.id }) end
  end
  return rows
end

---@param floor funcy.Floor
---@return Widget[]
local function wares(floor)
  return list.map(floor.hero.pack, function(item, slot)
    local gold = shop.offer(floor.journey, item)
    if not gold or item.worn then return nil end
    local terms = rl.text("funcy:sell_tip", { percent = rules.shop.sell_percent })
    local row =
      { command = { type = "sell", slot = slot }, tooltip = words.about(floor.journey, item) .. "\n" .. terms }
    return frame.guarded(floor.game, inventory.row(floor.journey, item, rl.text("funcy:price", { gold = gold }), row))
  end)
end

---@param title string
---@param width number
---@param rows Widget[]
---@return Widget
local function shelf(title, width, rows)
  local scroller = w.column({ id = title, scroll = true, gap = 4, children = rows })
  return w.column({ width = width, gap = 5, w.heading(rl.text(title)), scroller })
end

---@param floor funcy.Floor
---@return Widget
function store.draw(floor)
  local hero, keeper = floor.hero, rl.get("funcy:monster", "funcy:shopkeeper")
  return w.dialog({
    w.row({
      gap = 14,
      words.portrait(looks.portrait(keeper), 88, "neutral"),
      w.column({ gap = 0, grow = 1, w.title(rl.text("funcy:shop")), w.small(rl.text("funcy:shop_greeting")) }),
      words.chip(
        "funcy:icons/hp",
        rl.text("funcy:hp_of", { hp = hero.hp, max = hero.max_hp }),
        rl.text("funcy:hp_tip")
      ),
      w.row({
        tooltip = rl.text("funcy:gold_tip"),
        w.icon("funcy:items/gold", 30),
        w.heading(rl.text("funcy:gold_of", { gold = hero.gold })),
      }),
      words.button("funcy:leave", { "escape", "funcy:quit" }, { command = { type = "leave" }, style = "primary" }),
    }),
    w.row({
      align = "stretch",
      height = 440,
      gap = 14,
      shelf("funcy:buy", 420, stock(floor)),
      shelf("funcy:services", 340, services(floor)),
      shelf("funcy:sell", 330, wares(floor)),
    }),
    w.log({ id = "shop_log", height = 64 }),
  })
end

return store
