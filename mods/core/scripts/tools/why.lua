-- A tab of the lab: for each fighter that the AI moves, what it tried in its last turn and why.
local battles = require("core.lib.battle")
local behaviours = require("core.lib.behaviours")
local list = require("core.lib.list")
local rl = require("riftloom")
local widgets = require("core.lib.widgets")

local MOST_SHOWN = 40

---A locale key's text; anything else as it is.
---@param key string
---@param values? table
---@return string
local function words(key, values)
  return rl.exists(key, "text") and rl.text(key, values) or key
end

---@param attempt Attempt
---@return Widget
local function line(attempt)
  local acted = attempt.reason == nil
  local color = acted and "good" or "muted"
  local origin = behaviours:find(attempt.behaviour) and behaviours:origin(attempt.behaviour)
  local verdict = acted and origin or words(attempt.reason or "core:tool_gone", attempt.values)
  local title = attempt.command and attempt.behaviour .. " → " .. attempt.command or attempt.behaviour
  return widgets.row({
    align = "start",
    gap = 4,
    { type = "text", style = "code", text = acted and "✓" or "–", color = color, width = 14 },
    widgets.column({
      gap = 0,
      grow = 1,
      { type = "text", style = "code", text = title, color = acted and "good" or nil },
      widgets.small(verdict, color),
    }),
  })
end

---@param decisions Decision[] One fighter's, in one turn.
---@param is_gone boolean
---@return Widget
local function card(decisions, is_gone)
  local first = decisions[1]
  local when = { turn = first.turn, phase = first.phase and words(first.phase) }
  local name = string.format("%s #%d", rl.text(first.name), first.fighter)
  ---@type Widget[]
  local children = {
    widgets.row({
      { type = "text", text = name, color = is_gone and "muted" or "accent", grow = 1 },
      widgets.small(rl.text(first.phase and "core:tool_turn_in_phase" or "core:tool_turn", when)),
    }),
  }
  if is_gone then table.insert(children, widgets.small(rl.text("core:tool_off_map"))) end
  for _, decision in ipairs(decisions) do
    local lines = #decision.tried > 0 and list.map(decision.tried, line) or { widgets.small(rl.text("core:tool_idle")) }
    children[#children + 1] = widgets.column({ style = "inset", gap = 3, children = lines })
  end
  return widgets.card({ gap = 4, children = children })
end

return rl.tools:define({
  name = "core:tool_why",
  view = function(game, traces)
    local turns_of, order, undone_from = {}, {}, math.huge
    for index = #traces, 1, -1 do
      local decision = traces[index]
      if decision.type == "core:taken_back" then undone_from = math.min(undone_from, decision.turn) end
      local known = decision.type == "core:decided" and decision.turn < undone_from and turns_of[decision.fighter]
      if known and known[1].turn == decision.turn then
        table.insert(known, 1, decision)
      elseif known == nil and #order < MOST_SHOWN then
        turns_of[decision.fighter] = { decision }
        table.insert(order, decision.phase and 1 or #order + 1, turns_of[decision.fighter])
      end
    end
    if #order == 0 then return widgets.text(rl.text("core:tool_no_why"), "muted") end
    local battle = battles.current(game)
    return widgets.column({
      children = list.map(order, function(decisions)
        return card(decisions, battle ~= nil and not battle:fighter(decisions[1].fighter))
      end),
    })
  end,
})
