-- The bags of two units side by side.
local focus = require("emblem.lib.screen.focus")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local rl = require("riftloom")
local unit_card = require("emblem.lib.screen.unit_card")
local w = require("core.lib.widgets")
local words = require("emblem.lib.screen.words")

local trade = {}

---@param battle EmblemBattle
---@param ui BattleUi
---@param unit Unit
---@return Widget
local function bags(battle, ui, unit)
  local card =
    w.card({ width = 300, gap = 3, w.row({ unit_card.portrait(battle, unit, 44), w.heading(words.unit(unit)) }) })
  for _, bag in ipairs(inventory.BAGS) do
    table.insert(card, w.small(rl.text("emblem:bag_" .. bag, { count = #unit[bag], limit = inventory.limit(bag) })))
    list.extend(
      card,
      list.map(unit[bag], function(carried, slot)
        local offered, name = ui.offered, words.name(carried)
        local uses = bag == "items" and inventory.record(carried.id).uses or 1
        return {
          type = "button",
          id = string.format("trade_%d_%s_%d", unit.id, bag, slot),
          sprite = inventory.icon(carried.id),
          text = uses > 1 and rl.text("emblem:item_uses", { name = name, uses = uses - (carried.spent or 0) }) or name,
          color = not inventory.suits(unit, carried.id) and "muted" or nil,
          tooltip = words.describe(carried, unit),
          selected = offered and offered.unit == unit.id and offered.bag == bag and offered.slot == slot,
          action = { type = "offer", unit = unit.id, bag = bag, slot = slot },
        }
      end)
    )
  end
  return card
end

---@param battle EmblemBattle
---@param ui BattleUi
---@return Widget
function trade.draw(battle, ui)
  local unit, partner = assert(focus.selected(battle, ui)), assert(focus.partner(battle, ui))
  return w.dialog({
    id = "trading",
    width = 640,
    w.title(rl.text("emblem:trade")),
    w.small(rl.text("emblem:how_to_trade")),
    w.row({ align = "stretch", justify = "between", bags(battle, ui, unit), bags(battle, ui, partner) }),
    w.row({
      justify = "end",
      #battle:allies_within(unit, 1) > 1 and {
        type = "button",
        id = "next_partner",
        text = rl.text("emblem:next_unit"),
        keys = { "emblem:trade" },
        action = { type = "next_partner" },
      },
      {
        type = "button",
        id = "done",
        style = "primary",
        focus = true,
        text = rl.text("emblem:done"),
        keys = { "escape" },
        action = { type = "cancel" },
      },
    }),
  })
end

return trade
