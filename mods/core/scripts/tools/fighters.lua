-- A tab of the lab: set any fighter's hit points, and take a boss to any of its phases.
local battles = require("core.lib.battle")
local bosses = require("core.lib.bosses")
local list = require("core.lib.list")
local mind = require("core.lib.mind")
local rl = require("riftloom")
local widgets = require("core.lib.widgets")

local MOST_SHOWN = 60
local SHARES = { 1, 25, 50, 75, 100 }

---@param battle Battle
---@param who Fighter
---@return Widget|false
local function phase_buttons(battle, who)
  local use = battle:mind(who).boss
  if not use then return false end
  return widgets.row({
    gap = 4,
    wrap = true,
    children = list.map(bosses:get(use.id).phases, function(phase)
      return {
        type = "button",
        id = "phase:" .. phase.id,
        text = phase.name and rl.text(phase.name) or phase.id,
        selected = who.mind ~= nil and who.mind.phase == phase.id,
        tooltip = rl.text("core:tool_jump"),
        action = { type = "phase", fighter = who.id, phase = phase.id },
      }
    end),
  })
end

---@param battle Battle
---@param who Fighter
---@return Widget
local function card(battle, who)
  local hp, max = battle:health(who)
  local shares = list.map(SHARES, function(percent)
    local wanted = math.max(1, math.floor(max * percent / 100))
    local action = { type = "hp", fighter = who.id, hp = wanted }
    return { type = "button", style = "flat", text = percent .. "%", disabled = wanted == hp, action = action }
  end)
  return widgets.card({
    gap = 4,
    widgets.meter(rl.text(battle:name(who)), hp, max, battle:is_player(who.side) and "ally" or "enemy"),
    widgets.row({ gap = 2, children = shares }),
    phase_buttons(battle, who),
  })
end

return rl.tools:define({
  name = "core:tool_fighters",
  view = function(game)
    local battle = battles.current(game)
    if not battle then return nil end
    local shown = table.clone(battle:bosses())
    for _, who in ipairs(battle:fighters()) do
      if #shown < MOST_SHOWN and not list.contains(shown, who) then shown[#shown + 1] = who end
    end
    return widgets.column({
      children = list.map(shown, function(who)
        return card(battle, who)
      end),
    })
  end,
  apply = function(game, action)
    local battle = battles.current(game)
    local who = battle and battle:fighter(action.fighter)
    if not battle or not who then return end
    if action.type == "phase" then
      mind.jump(battle, who, action.phase)
    else
      battle:set_health(who, action.hp)
    end
    if not battle:is_over() then mind.advance_phases(battle) end
  end,
})
