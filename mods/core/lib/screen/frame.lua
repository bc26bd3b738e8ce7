-- What the screens between battles share: the title bar, the party's own screens, and buttons that explain refusals.
local list = require("core.lib.list")
local parties = require("core.lib.party")
local rl = require("riftloom")
local texts = require("core.lib.texts")
local w = require("core.lib.widgets")

local frame = {}

---The command `open`, for a scene whose data has a `party`. It pushes one of the party's screens.
---@type CommandRule
frame.open_command = {
  fields = { scene = "string" },
  list = function(game, data)
    return list.map(parties.open(game, data.party):screens(), function(screen)
      return { type = "open", scene = screen.scene }
    end)
  end,
  check = function(game, data, command)
    for _, screen in ipairs(parties.open(game, data.party):screens()) do
      if screen.scene == command.scene then return nil end
    end
    return "core:no_such_choice"
  end,
  apply = function(game, data, command)
    local screen = assert(list.find(parties.open(game, data.party):screens(), function(other)
      return other.scene == command.scene
    end))
    game:push(screen.scene, screen.args, "core:screen")
  end,
}

---Disables a widget whose `command` would be refused, and says why in its tooltip.
---@param game Game
---@param widget table
---@return any widget
function frame.guarded(game, widget)
  local refusal, values = game:check(widget.command)
  if refusal then
    widget.disabled, widget.tooltip = true, texts.show(refusal, values)
  end
  return widget
end

---@return Widget
function frame.menu_button()
  return {
    type = "button",
    id = "menu",
    style = "flat",
    text = rl.text("core:menu"),
    command = { type = "riftloom:menu" },
  }
end

---Gives the scene's `leave` command.
---@return Widget
function frame.leave_button()
  return {
    type = "button",
    id = "leave",
    style = "primary",
    text = rl.text("core:leave"),
    keys = { "core:leave" },
    command = { type = "leave" },
  }
end

---Sends the action `cancel` to the scene's `input`.
---@return Widget
function frame.cancel_button()
  return {
    type = "button",
    id = "cancel",
    text = rl.text("core:cancel"),
    keys = { "escape" },
    action = { type = "cancel" },
  }
end

---@class Page
---@field title string
---@field subtitle? string
---@field screens? boolean Offers the party's screens; the scene then needs `open_command`.
---@field backdrop? string A sprite in place of the party's `scenery`.
---@field body Widget
---@field dialog? Widget|false

---A whole screen.
---@param party Party
---@param page Page
---@return Widget
function frame.page(party, page)
  local bar = w.row({
    gap = 12,
    w.column({ gap = 0, grow = 1, w.title(page.title), page.subtitle and w.small(page.subtitle) or false }),
    party:status(),
  })
  for _, screen in ipairs(page.screens and party:screens() or {}) do
    bar[#bar + 1] = {
      type = "button",
      id = screen.scene,
      text = rl.text(screen.name),
      sprite = screen.sprite,
      keys = screen.keys,
      command = { type = "open", scene = screen.scene },
    }
  end
  bar[#bar + 1] = frame.menu_button()
  page.body.grow = 1
  return w.stack({
    { type = "image", sprite = page.backdrop or party:scenery(), team = party:tint(), grow = 1 },
    w.column({ padding = 14, gap = 10, bar, page.body }),
    page.dialog or false,
  })
end

---A picture, a name and a line of detail, side by side.
---@param look Look
---@param box? table More fields, and children for the right end.
---@return BoxWidget
function frame.entry(look, box)
  box = box or {}
  box.tooltip, box.padding = box.tooltip or look.tooltip, box.padding or 7
  local words = w.column({ gap = 0, grow = 1, w.text(look.name), look.detail and w.small(look.detail) or false })
  table.insert(box, 1, words)
  table.insert(box, 1, look.sprite and w.icon(look.sprite, 40, look.team) or false)
  box.style = box.style or "card"
  return w.row(box)
end

---A picture over a name and its detail.
---@param look Look
---@param box table More fields, and children for the foot.
---@return BoxWidget
function frame.card(look, box)
  local function centred(text, style, color)
    return text and { type = "text", text = text, style = style, color = color, align = "center" } or false
  end
  local head = w.column({
    gap = 2,
    look.sprite and w.row({ justify = "center", w.showpiece(look.sprite, 140, look.team) }) or false,
    centred(look.name, "heading"),
    centred(look.kind, "small", "info"),
  })
  for index, part in ipairs({
    head,
    { type = "divider" },
    look.body or centred(look.detail, "body"),
    { type = "spacer" },
  }) do
    table.insert(box, index, part)
  end
  box.padding = 14
  return w.card(box)
end

---Why something cannot be had.
---@param reason string
---@return Widget
function frame.barred(reason)
  return w.row({ justify = "center", gap = 4, w.icon("core:icons/lock", 18), w.small(reason, "bad") })
end

---@param amount integer
---@param color? Color
---@return Widget
function frame.price(amount, color)
  local text = amount == 0 and rl.text("core:free") or rl.text("core:price", { price = amount })
  return w.text(text, color or "accent")
end

return frame
