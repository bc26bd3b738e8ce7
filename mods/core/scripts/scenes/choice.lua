-- Take some of these rewards, or skip.
local chart = require("core.lib.screen.chart")
local frame = require("core.lib.screen.frame")
local list = require("core.lib.list")
local parties = require("core.lib.party")
local rewards = require("core.lib.rewards")
local rl = require("riftloom")
local targets = require("core.lib.screen.targets")
local texts = require("core.lib.texts")
local w = require("core.lib.widgets")

---It ends with `{taken = Reward[]}`.
---@class ChoiceArgs
---@field party string
---@field title string
---@field text? string
---@field verb? string What a card says in place of "Take", with its `{key}`.
---@field values? table<string, Plain> For the placeholders of its texts.
---@field backdrop? string A sprite in place of the party's `scenery`.
---@field rewards Reward[]
---@field take? integer 1 by default.
---@field forced? boolean It cannot be skipped while any reward can be taken.
---@field members? boolean Shows the party's health.
---@field consolation? Reward Given for skipping without taking any.
---@field notes? {text: string, values: table?, sprite: string?, color: Color?, tooltip: string?}[] Shown above: what was already gained.

---@class ChoiceData: ChoiceArgs
---@field taken integer[]

---@param game Game
---@param data ChoiceData
local function close(game, data)
  game:pop({
    taken = list.map(data.taken, function(index)
      return rl.copy(data.rewards[index])
    end),
  })
end

---@param party Party
---@param data ChoiceData
---@param index integer
---@return Widget
local function card(party, data, index)
  local reward = data.rewards[index]
  local look = rewards.look(party, reward)
  local box = {
    id = "reward_" .. index,
    width = math.min(290, math.floor(1180 / #data.rewards) - 14),
    tooltip = not (look.body and type(look.tooltip) == "string") and look.tooltip or nil,
  }
  if list.contains(data.taken, index) then
    box.style, box[1] =
      "inset", w.row({ justify = "center", w.icon("core:map/done", 24), w.text(rl.text("core:taken"), "good") })
    return frame.card(look, box)
  end
  box.keys = index <= 9 and { tostring(index) } or nil
  local reason = targets.offer(party, reward, { type = "take", index = index }, box)
  box[1] = reason and frame.barred(reason)
    or w.row({
      style = "inset",
      justify = "center",
      w.text(rl.text(data.verb or "core:take", { key = index }), "accent"),
    })
  return frame.card(look, box)
end

---What was already gained. It takes the middle of the screen when there is nothing to choose.
---@param data ChoiceData
---@return Widget|false
local function gains(data)
  local notes = list.map(data.notes or {}, function(note)
    local text = w.text(texts.show(note.text, note.values), note.color)
    local tooltip = note.tooltip and texts.show(note.tooltip, note.values)
    if #data.rewards > 0 then
      return w.row({ style = "inset", tooltip = tooltip, note.sprite and w.icon(note.sprite, 26) or false, text })
    end
    text.style, text.align = "heading", "center"
    local picture = note.sprite and w.row({ justify = "center", w.showpiece(note.sprite, 130) })
    return w.card({ width = 220, padding = 14, tooltip = tooltip, picture or false, text })
  end)
  return #notes > 0 and w.row({ wrap = true, align = "stretch", justify = "center", width = 1150, children = notes })
end

---@param party Party
---@param data ChoiceData
---@return Widget|false
local function skip_button(party, data)
  if party.game:check({ type = "skip" }) then return false end
  local consolation = #data.taken == 0 and data.consolation and rewards.look(party, data.consolation)
  return {
    type = "button",
    id = "skip",
    style = #data.rewards == 0 and "primary" or nil,
    focus = #data.rewards == 0,
    text = consolation and rl.text("core:skip_for", { reward = consolation.name })
      or rl.text(#data.rewards == 0 and "core:continue" or "core:skip"),
    sprite = consolation and consolation.sprite,
    keys = { "core:skip" },
    command = { type = "skip" },
  }
end

return rl.scenes:define({
  start = function(_, data, args)
    for field, value in pairs(args) do
      data[field] = value
    end
    data.take, data.taken = math.min(data.take or 1, #data.rewards), {}
  end,

  commands = {
    open = frame.open_command,
    take = {
      fields = { index = "integer", target = "integer?" },
      list = function(game, data)
        local found = {}
        for index, reward in ipairs(data.rewards) do
          rewards.add_commands(parties.open(game, data.party), reward, "take", index, found)
        end
        return found
      end,
      check = function(game, data, command)
        local reward = data.rewards[command.index]
        if not reward or list.contains(data.taken, command.index) then return "core:no_such_choice" end
        return rewards.check(parties.open(game, data.party), reward, command.target)
      end,
      apply = function(game, data, command)
        table.insert(data.taken, command.index)
        game:emit({ type = "core:reward_taken", index = command.index })
        parties.open(game, data.party):grant(data.rewards[command.index], command.target)
      end,
    },
    skip = {
      check = function(game, data)
        return data.forced and #game:legal("take") > 0 and "core:must_choose" or nil
      end,
      apply = function(game, data)
        data.take = -1
        if data.consolation and #data.taken == 0 then parties.open(game, data.party):grant(data.consolation) end
      end,
    },
  },

  -- Closing is a step of its own, so that a reward may push a scene.
  pending = function(_, data)
    return data.take ~= 0 and #data.taken >= data.take
  end,
  step = close,

  view = function(game, data, ui)
    local party, aimed = parties.open(game, data.party), ui.aiming and data.rewards[ui.aiming.index]
    local cards = list.map(data.rewards, function(_, index)
      return card(party, data, index)
    end)
    local left = data.take - #data.taken
    local is_choice = left > 0 and #data.rewards > 1
    return frame.page(party, {
      title = texts.show(data.title, data.values),
      screens = true,
      backdrop = data.backdrop,
      body = w.column({
        align = "center",
        justify = "center",
        gap = 14,
        gains(data),
        (data.text or is_choice)
          and w.panel({
            width = data.text and 800,
            padding = 12,
            gap = 2,
            data.text and { type = "text", text = texts.show(data.text, data.values), align = "center" } or false,
            is_choice
              and { type = "text", style = "heading", text = rl.text("core:choose", { count = left }), align = "center" },
          }),
        w.row({ align = "stretch", gap = 14, children = cards }),
        data.members and w.panel({ width = 898, padding = 10, chart.members(party, true) }) or false,
        skip_button(party, data),
      }),
      dialog = aimed and targets.dialog(party, aimed, ui.aiming),
    })
  end,

  input = function(_, _, ui, action)
    return targets.input(ui, action)
  end,
})
