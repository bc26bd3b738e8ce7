-- Taking a reward on screen: at once, or through a dialog that asks who gets it.
local frame = require("core.lib.screen.frame")
local list = require("core.lib.list")
local rewards = require("core.lib.rewards")
local rl = require("riftloom")
local texts = require("core.lib.texts")
local w = require("core.lib.widgets")

local targets = {}

---@param party Party
---@param reward Reward
---@return string? reason Why it is refused, if that is the same for every target.
local function shared_reason(party, reward)
  local shared
  for index in ipairs(rewards.targets(party, reward) or {}) do
    local refusal, values = rewards.check(party, reward, index)
    local reason = refusal and texts.show(refusal, values)
    if not reason or reason ~= (shared or reason) then return nil end
    shared = reason
  end
  return shared
end

---Makes a widget take a reward, unless there is no way to.
---@param party Party
---@param reward Reward
---@param command Command Without its target.
---@param widget table
---@param price? integer
---@return string? reason Why there is not.
function targets.offer(party, reward, command, widget, price)
  local refusal, values = party:check_price(price or 0)
  if not refusal then
    refusal, values = rewards.check_any(party, reward)
  end
  if refusal then
    -- Sunken, not dimmed: a player plans by what is still out of reach.
    widget.style, widget.keys = "inset", nil
    return refusal == "core:nobody_can" and shared_reason(party, reward) or texts.show(refusal, values)
  end
  if rewards.targets(party, reward) then
    widget.action = { type = "aim", command = command }
  else
    widget.command = command
  end
  return nil
end

---@param party Party
---@param reward Reward
---@param command Command
---@return Widget
function targets.dialog(party, reward, command)
  local first = rewards.first_target(party, reward)
  local rows = list.map(rewards.targets(party, reward) or {}, function(target, index)
    local aimed = { type = command.type, index = command.index, target = index }
    local row =
      frame.entry(rewards.target_look(party, reward, target), { id = "target_" .. index, width = 340, command = aimed })
    frame.guarded(party.game, row)
    row.command, row.action, row.focus = nil, { type = "give", command = aimed }, index == first
    return row
  end)
  return w.dialog({
    width = 730,
    frame.entry(rewards.look(party, reward), { style = "inset" }),
    w.heading(rl.text("core:choose_target")),
    w.column({
      scroll = true,
      height = #rows > 12 and 420 or nil,
      w.row({ wrap = true, align = "stretch", children = rows }),
    }),
    frame.cancel_button(),
  })
end

---A scene's `input`. While the dialog is open, `ui.aiming` is the command that lacks its target.
---@param ui table
---@param action Action
---@return Command?
function targets.input(ui, action)
  ui.aiming = action.type == "aim" and rl.copy(action.command) or nil
  return action.type == "give" and action.command or nil
end

return targets
