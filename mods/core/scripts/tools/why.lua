-- A tab of the lab: for each fighter that the AI moves, what it tried in its last turn and why.
local behaviours = require("core.lib.behaviours")
local list = require("core.lib.list")
local rl = require("riftloom")
local widgets = require("core.lib.widgets")

local MOST_SHOWN = 40

---@param attempt Attempt
---@return Widget
local function line(attempt)
  local acted = attempt.reason == nil
  local verdict = acted and behaviours:origin(attempt.behaviour) or rl.text(attempt.reason, attempt.values)
  return widgets.column({
    gap = 0,
    {
      type = "text",
      style = "code",
      text = (acted and "✓ " or "– ") .. attempt.behaviour,
      color = acted and "good" or nil,
    },
    widgets.small(verdict, acted and "good" or nil),
  })
end

---@param decisions Decision[] One fighter's, in one turn.
---@return Widget
local function card(decisions)
  local first = decisions[1]
  local values = { name = rl.text(first.name), id = first.fighter, turn = first.turn }
  ---@type Widget[]
  local children = { widgets.text(rl.text("core:tool_decided", values), "accent") }
  for index, decision in ipairs(decisions) do
    if index > 1 then children[#children + 1] = { type = "divider" } end
    list.extend(children, list.map(decision.tried, line))
  end
  return widgets.card({ gap = 3, children = children })
end

return rl.tools:define({
  name = "core:tool_why",
  view = function(_, traces)
    local turns_of, order = {}, {}
    for index = #traces, 1, -1 do
      local decision = traces[index]
      local known = decision.type == "core:decided" and turns_of[decision.fighter]
      if known and known[1].turn == decision.turn then
        table.insert(known, 1, decision)
      elseif known == nil and #order < MOST_SHOWN then
        turns_of[decision.fighter] = { decision }
        table.insert(order, decision.is_boss and 1 or #order + 1, turns_of[decision.fighter])
      end
    end
    return #order > 0 and widgets.column({ children = list.map(order, card) })
      or widgets.small(rl.text("core:tool_no_why"))
  end,
})
