-- A tab of the lab: set any fighter's hit points, and take a boss to any of its phases.
local battles = require("core.lib.battle")
local bosses = require("core.lib.bosses")
local list = require("core.lib.list")
local mind = require("core.lib.mind")
local rl = require("riftloom")
local widgets = require("core.lib.widgets")

local MOST_SHOWN = 60
local SHARES = { 1, 25, 50, 100 }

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
        grow = 1,
        text = phase.name and rl.text(phase.name) or bosses.phase_name(phase),
        selected = who.mind ~= nil and who.mind.phase == phase.id,
        tooltip = rl.text("core:tool_jump"),
        action = { type = "phase", fighter = who.id, phase = phase.id },
      }
    end),
  })
end

---@param who Fighter
---@param hp integer
---@param max integer
---@return Widget
local function health_buttons(who, hp, max)
  local function button(text, wanted)
    return {
      type = "button",
      id = string.format("hp:%d:%s", who.id, text),
      height = 26,
      grow = 1,
      text = text,
      tooltip = rl.text("core:tool_set_health", { hp = wanted }),
      disabled = wanted == hp,
      action = { type = "hp", fighter = who.id, hp = wanted },
    }
  end
  local buttons = list.map(SHARES, function(percent)
    return button(percent .. "%", math.max(1, math.floor(max * percent / 100)))
  end)
  list.extend(buttons, { button("−1", math.max(1, hp - 1)), button("+1", math.min(max, hp + 1)) })
  return widgets.row({ gap = 3, children = buttons })
end

---@param battle Battle
---@param who Fighter
---@return Widget
local function card(battle, who)
  local hp, max = battle:health(who)
  local is_on_map = battle:fighter(who.id) ~= nil
  local name = string.format("%s #%d", rl.text(battle:name(who)), who.id)
  local color, portrait = battle:is_player(who.side) and "ally" or "enemy", battle:portrait(who)
  return widgets.card({
    gap = 4,
    widgets.row({
      portrait and widgets.icon(portrait, 32, color) or false,
      { type = "text", text = name, color = battle:mind(who).boss and "accent" or nil, grow = 1 },
      is_on_map and widgets.text(string.format("%d / %d", hp, max)) or widgets.small(rl.text("core:tool_off_map")),
    }),
    is_on_map and { type = "bar", value = hp, max = max, color = color },
    is_on_map and health_buttons(who, hp, max),
    phase_buttons(battle, who),
  })
end

---Bosses first, even those asleep or off the map; then the player's side; then the rest, the nearest first.
---@param battle Battle
---@return Fighter[]
local function cast(battle)
  local bosses_first, own, others = table.clone(battle:bosses()), {}, {}
  for _, who in ipairs(battle:fighters()) do
    if not list.contains(bosses_first, who) then
      table.insert(battle:mind(who).boss and bosses_first or battle:is_player(who.side) and own or others, who)
    end
  end
  local from = (own[1] or others[1] or {}).cell
  table.sort(others, function(a, b)
    local nearer = battle:distance(from, b.cell) - battle:distance(from, a.cell)
    return nearer > 0 or nearer == 0 and a.id < b.id
  end)
  return list.extend(list.extend(bosses_first, own), others)
end

return rl.tools:define({
  name = "core:tool_fighters",
  view = function(game)
    local battle = battles.current(game)
    if not battle then return widgets.text(rl.text("core:tool_no_battle"), "muted") end
    return widgets.column({
      children = list.map(cast(battle), function(who, index)
        return index <= MOST_SHOWN and card(battle, who) or nil
      end),
    })
  end,
  apply = function(game, action)
    local battle = battles.current(game)
    local who = battle and list.find(cast(battle), function(fighter)
      return fighter.id == action.fighter
    end)
    if not battle or not who then return end
    if action.type == "phase" then
      mind.jump(battle, who, action.phase)
    else
      battle:force_health(who, action.hp)
    end
    if not battle:is_over() then mind.advance_phases(battle) end
  end,
})
