-- The roster screen: members at the left, then the chosen one's sheet, its bags, and the convoy.
local baggage = require("emblem.lib.run.baggage")
local bonuses = require("emblem.lib.run.bonuses")
local frame = require("core.lib.screen.frame")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local looks = require("emblem.lib.run.screen.looks")
local open_party = require("emblem.lib.run.party").open
local promotion = require("emblem.lib.promotion")
local rl = require("riftloom")
local rules = require("emblem.lib.rules").standard
local state = require("emblem.lib.run.state")
local unit_card = require("emblem.lib.screen.unit_card")
local w = require("core.lib.widgets")
local words = require("emblem.lib.screen.words")

---@class RosterUi
---@field unit? integer
---@field picked? {from: integer, bag: Bag, slot: integer}
---@field dismissing? boolean

local roster = {}

---A button that closes the dialog as it gives its command.
---@param game Game
---@param button table
---@return Widget
local function ordering(game, button)
  frame.guarded(game, button)
  button.action, button.command = { type = "order", command = button.command }, nil
  return button
end

---@param game Game
---@param chosen Unit
---@return Widget
local function member_list(game, chosen)
  local members = state.of(game).roster
  local rows = list.map(members, function(unit)
    return frame.entry(looks.glance(unit), {
      id = "member_" .. unit.id,
      padding = 4,
      selected = unit == chosen,
      focus = unit == chosen,
      action = { type = "unit", unit = unit.id },
    })
  end)
  return w.panel({
    width = 280,
    w.heading(rl.text("emblem:run.members", { count = #members, most = bonuses.roster_limit(game) })),
    w.column({ id = "members", scroll = true, gap = 4, children = rows }),
  })
end

---@param game Game
---@param unit Unit
---@return Widget
local function sheet(game, unit)
  local class = promotion.target(unit)
  local promotes = class and { class = rl.text(class.name), level = rules.promotion_level }
  return w.panel({
    width = 350,
    w.column({
      id = "sheet",
      scroll = true,
      unit_card.sheet(unit),
      looks.growth_chart(unit),
      promotes and w.small(rl.text("emblem:run.promotes", promotes), not promotion.check(unit) and "good" or nil)
        or false,
    }),
    { type = "spacer" },
    not game:check({ type = "dismiss", unit = unit.id }) and {
      type = "button",
      id = "dismiss",
      style = "flat",
      text = rl.text("emblem:run.dismiss"),
      action = { type = "dismiss" },
    },
  })
end

---@param holder Unit|Convoy
---@param bag Bag
---@return Widget[]
local function goods_rows(holder, bag)
  return list.map(holder[bag], function(carried, slot)
    local look, unit = looks.goods(carried), baggage.unit(holder)
    local record = inventory.record(carried.id)
    local is_held = unit and bag == "weapons" and slot == unit.equipped and not record.staff
    local uses = bag == "items" and record.uses > 1 and string.format("×%d", record.uses - (carried.spent or 0))
    return {
      type = "button",
      id = string.format("goods_%d_%s_%d", holder.id, bag, slot),
      sprite = look.sprite,
      text = look.name,
      detail = is_held and rl.text("emblem:run.in_hand") or uses,
      tooltip = look.tooltip,
      action = { type = "pick", picked = { from = holder.id, bag = bag, slot = slot } },
    }
  end)
end

---@param unit Unit
---@return Widget
local function bags(unit)
  local rows = {}
  for _, bag in ipairs(inventory.BAGS) do
    rows[#rows + 1] = w.small(rl.text("emblem:run.bag_" .. bag, { count = #unit[bag], most = inventory.limit(bag) }))
    list.extend(rows, goods_rows(unit, bag))
    for _ = #unit[bag] + 1, inventory.limit(bag) do
      rows[#rows + 1] = w.row({ style = "inset", height = 36 })
    end
  end
  return w.panel({
    grow = 1,
    w.heading(rl.text("emblem:run.carried")),
    w.column({ id = "carried", scroll = true, gap = 4, children = rows }),
    { type = "spacer" },
    w.small(rl.text("emblem:run.carried_text")),
  })
end

---@param convoy Convoy
---@return Widget
local function convoy_panel(convoy)
  local rows = {}
  for _, bag in ipairs(inventory.BAGS) do
    list.extend(rows, goods_rows(convoy, bag))
  end
  return w.panel({
    grow = 1,
    w.heading(rl.text("emblem:run.convoy")),
    #rows == 0 and w.row({ justify = "center", w.icon("emblem:icons/supply", 96) }),
    #rows == 0 and w.small(rl.text("emblem:run.convoy_empty")),
    w.column({ id = "convoy", scroll = true, gap = 4, children = rows }),
    { type = "spacer" },
    {
      type = "button",
      id = "done",
      style = "primary",
      text = rl.text("emblem:run.done"),
      keys = { "emblem:roster", "escape" },
      command = { type = "close" },
    },
  })
end

---What can be done with one thing: equip it, use it on the chosen unit, or give it away.
---@param game Game
---@param unit Unit
---@param picked {from: integer, bag: Bag, slot: integer}
---@return Widget|false
local function goods_dialog(game, unit, picked)
  local from = state.holder(game, picked.from)
  local carried = from and from[picked.bag][picked.slot]
  if not carried then return false end
  local takers = list.map(state.holders(game), function(holder)
    if holder == from then return nil end
    local taker = baggage.unit(holder)
    local look = taker and looks.glance(taker) or looks.convoy()
    if taker then
      look.detail = inventory.suits(taker, carried.id) and looks.bag(taker, picked.bag)
        or rl.text("emblem:cannot_wield")
    end
    local give = { type = "give", from = picked.from, bag = picked.bag, slot = picked.slot, to = holder.id }
    return ordering(game, frame.entry(look, { id = "give_" .. holder.id, width = 290, padding = 4, command = give }))
  end)
  local is_for_the_hand = picked.bag == "weapons" and from == unit and not inventory.record(carried.id).staff
  local own = picked.bag == "items" and { type = "use", from = picked.from, slot = picked.slot, unit = unit.id }
    or is_for_the_hand and { type = "equip", unit = unit.id, slot = picked.slot }
  local label = own and rl.text("emblem:run." .. own.type, { name = words.unit(unit) })
  local button = own
    and ordering(game, { type = "button", id = own.type, style = "primary", text = label, command = own })
  local first = list.find(list.extend(button and { button } or {}, takers), function(choice)
    return not choice.disabled
  end)
  if first then first.focus = true end
  return w.dialog({
    width = 944,
    frame.entry(looks.goods(carried), { style = "inset", button }),
    w.heading(rl.text("emblem:run.give_to")),
    w.column({ id = "takers", scroll = true, w.row({ wrap = true, align = "stretch", children = takers }) }),
    frame.cancel_button(),
  })
end

---@param game Game
---@param unit Unit
---@return Widget
local function dismissal_dialog(game, unit)
  return w.dialog({
    width = 420,
    w.row({
      unit_card.portrait(nil, unit, 64),
      w.heading(rl.text("emblem:run.dismiss_ask", { name = words.unit(unit) })),
    }),
    w.text(rl.text("emblem:run.dismiss_text")),
    frame.cancel_button(),
    ordering(game, {
      type = "button",
      id = "confirm",
      text = rl.text("emblem:run.dismiss"),
      command = { type = "dismiss", unit = unit.id },
    }),
  })
end

---@param game Game
---@param ui RosterUi
---@return Widget
function roster.draw(game, ui)
  local run = state.of(game)
  local unit = state.unit(game, ui.unit or 0) or run.roster[1]
  return frame.page(open_party(game), {
    title = rl.text("emblem:run.roster"),
    body = w.row({
      align = "stretch",
      member_list(game, unit),
      sheet(game, unit),
      bags(unit),
      convoy_panel(run.convoy),
    }),
    dialog = ui.picked and goods_dialog(game, unit, ui.picked) or ui.dismissing and dismissal_dialog(game, unit),
  })
end

---@param ui RosterUi
---@param action Action
---@return Command?
function roster.input(ui, action)
  ui.unit, ui.picked, ui.dismissing = action.unit or ui.unit, action.picked, action.type == "dismiss"
  return action.command
end

return roster
