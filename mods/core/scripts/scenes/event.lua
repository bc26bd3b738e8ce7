-- Plays one event. Its arguments are `party` and `event`, and it ends with `{choice = id}`.
local chart = require("core.lib.screen.chart")
local events = require("core.lib.events")
local frame = require("core.lib.screen.frame")
local list = require("core.lib.list")
local parties = require("core.lib.party")
local rewards = require("core.lib.rewards")
local rl = require("riftloom")
local texts = require("core.lib.texts")
local w = require("core.lib.widgets")

---@class EventData
---@field party string
---@field event string
---@field memory table<string, Plain>
---@field receipts Reward[]
---@field choice? string
---@field outcome? string

---@param party Party
---@param data EventData
---@return EventChoice[]
local function on_offer(party, data)
  return list.filter(data.choice and {} or events:get(data.event).choices, function(choice)
    return not choice.shown or choice.shown(party, data.memory)
  end)
end

---@param choices EventChoice[]
---@param id string
---@return EventChoice?
local function find(choices, id)
  return (list.find(choices, function(choice)
    return choice.id == id
  end))
end

---@param party Party
---@param data EventData
---@param choice EventChoice
---@return integer
local function cost(party, data, choice)
  if type(choice.cost) == "function" then return choice.cost(party, data.memory) end
  return choice.cost --[[@as integer?]] or 0
end

---Runs a part of the chosen choice, and keeps what it gives and says.
---@param game Game
---@param data EventData
---@param part "apply"|"resume"
---@param ... any
local function carry_out(game, data, part, ...)
  local party, choice = parties.open(game, data.party), find(events:get(data.event).choices, data.choice)
  if not (choice and choice[part]) then return end
  party.receipts = data.receipts
  local outcome = choice[part](party, data.memory, ...)
  data.outcome = outcome or data.outcome
end

---@param game Game
---@param data EventData
local function close(game, data)
  game:pop({ choice = data.choice })
end

---@param party Party
---@param data EventData
---@return Widget[]
local function choice_rows(party, data)
  return list.map(on_offer(party, data), function(choice, index)
    local price = cost(party, data, choice)
    local command = { type = "choose", choice = choice.id }
    local refusal, values = party.game:check(command)
    -- Not `disabled`, which would dim the reason too.
    return w.row({
      id = "choice_" .. choice.id,
      style = refusal and "inset" or "card",
      padding = 10,
      gap = 14,
      keys = not refusal and index <= 9 and { tostring(index) } or nil,
      command = not refusal and command or nil,
      refusal and w.icon("core:icons/lock", 14) or w.heading(tostring(index)),
      w.column({
        grow = 1,
        gap = 1,
        w.text(texts.show(choice.text, data.memory), refusal and "muted"),
        choice.detail and w.small(texts.show(choice.detail, data.memory), refusal and "muted" or "info") or false,
        refusal and w.small(texts.show(refusal, values), "bad") or false,
      }),
      price > 0 and frame.price(price),
    })
  end)
end

---@param party Party
---@param data EventData
---@return Widget[]
local function outcome_rows(party, data)
  local rows = list.map(data.receipts, function(reward)
    return frame.entry(rewards.look(party, reward), { style = "inset" })
  end)
  table.insert(rows, 1, data.outcome and w.text(texts.show(data.outcome, data.memory), "accent") or false)
  local button = { type = "button", id = "leave", style = "primary", text = rl.text("core:continue"), focus = true }
  button.keys, button.command = { "enter" }, { type = "leave" }
  return list.extend(rows, { button })
end

return rl.scenes:define({
  start = function(game, data, args)
    data.party, data.event, data.memory, data.receipts = args.party, args.event, {}, {}
    local prepare = events:get(data.event).prepare
    if prepare then prepare(parties.open(game, data.party), data.memory) end
  end,

  commands = {
    choose = {
      fields = { choice = "string" },
      list = function(game, data)
        return list.map(on_offer(parties.open(game, data.party), data), function(choice)
          return { type = "choose", choice = choice.id }
        end)
      end,
      check = function(game, data, command)
        local party = parties.open(game, data.party)
        local choice = find(on_offer(party, data), command.choice)
        if not choice then return "core:no_such_choice" end
        local refusal, values = party:check_price(cost(party, data, choice))
        if refusal or not choice.check then return refusal, values end
        return choice.check(party, data.memory)
      end,
      apply = function(game, data, command)
        local party = parties.open(game, data.party)
        local price = cost(party, data, assert(find(on_offer(party, data), command.choice)))
        if price > 0 then party:add_gold(-price) end
        data.choice = command.choice
        carry_out(game, data, "apply")
      end,
    },
    leave = {
      check = function(game, data)
        return not data.choice and #game:legal("choose") > 0 and "core:must_choose" or nil
      end,
      apply = close,
    },
  },

  resume = function(game, data, result, tag)
    carry_out(game, data, "resume", result, tag)
  end,

  -- With nothing to tell, it ends by itself.
  pending = function(_, data)
    return data.choice ~= nil and not data.outcome and #data.receipts == 0
  end,
  step = close,

  view = function(game, data)
    local party, event = parties.open(game, data.party), events:get(data.event)
    local rows = choice_rows(party, data)
    if not game:check({ type = "leave" }) then list.extend(rows, outcome_rows(party, data)) end
    return frame.page(party, {
      title = texts.show(event.name, data.memory),
      body = w.column({
        align = "center",
        justify = "center",
        w.panel({
          width = 1060,
          padding = 20,
          gap = 14,
          w.row({
            gap = 22,
            align = "stretch",
            w.row({ style = "inset", padding = 0, w.showpiece(event.sprite or "core:nodes/event", 340, "neutral") }),
            w.column({
              grow = 1,
              gap = 12,
              justify = "center",
              w.heading(texts.show(event.text, data.memory), "text"),
              not data.choice and event.figure and event.figure(party, data.memory) or false,
              { type = "divider" },
              w.column({ scroll = true, children = rows }),
            }),
          }),
          chart.members(party, true),
        }),
      }),
    })
  end,
})
