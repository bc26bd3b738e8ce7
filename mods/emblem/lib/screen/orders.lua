-- The buttons for what the selected unit can do from where it stands.
local actions = require("emblem.lib.actions")
local focus = require("emblem.lib.screen.focus")
local list = require("core.lib.list")
local phases = require("emblem.lib.phases")
local rl = require("riftloom")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")
local w = require("core.lib.widgets")
local words = require("emblem.lib.screen.words")

local orders = {}

---@param id string
---@param text string
---@param control? string
---@param fields table
---@return ButtonWidget
local function button(id, text, control, fields)
  fields.type, fields.id, fields.text, fields.keys, fields.grow = "button", id, text, { control }, 1
  return fields
end

---A button that opens the preview of a command with a target.
---@param id string
---@param text string
---@param control? string
---@param command? Command
---@param tooltip? string
---@return ButtonWidget?
local function aiming(id, text, control, command, tooltip)
  return command and button(id, text, control, { action = { type = "aim", command = command }, tooltip = tooltip })
end

---@param battle EmblemBattle
---@param unit Unit
---@return Command?
local function first_attack(battle, unit)
  local any = actions.legal(battle, unit, "attack")[1]
  return any and (focus.best_attack(battle, unit, assert(battle:unit(any.target))))
end

---@param battle EmblemBattle
---@param unit Unit
---@return ButtonWidget[]
local function skill_buttons(battle, unit)
  local offered = {}
  return list.map(actions.legal(battle, unit, "skill"), function(command, index)
    if offered[command.skill] then return nil end
    offered[command.skill] = true
    local skill = rl.get("emblem:skill", command.skill)
    return aiming(
      "skill_" .. index,
      rl.text(skill.name),
      index == 1 and "emblem:skill" or nil,
      command,
      words.skill(skill)
    )
  end)
end

---@param battle EmblemBattle
---@param unit Unit
---@return ButtonWidget[]
local function item_buttons(battle, unit)
  return list.map(unit.items, function(carried, slot)
    local item, command = rl.get("emblem:item", carried.id), { type = "item", unit = unit.id, slot = slot }
    local refusal = battle.game:check(command)
    local text = rl.text("emblem:item_uses", { name = rl.text(item.name), uses = item.uses - (carried.spent or 0) })
    return button("item_" .. slot, text, slot == 1 and "emblem:item" or nil, {
      command = command,
      disabled = refusal ~= nil,
      tooltip = words.describe(carried) .. (refusal and "\n" .. rl.text(refusal) or ""),
    })
  end)
end

---@param battle EmblemBattle
---@param unit Unit
---@return ButtonWidget?
local function objective_button(battle, unit)
  local objective, command = phases.objective(battle), { type = "objective", unit = unit.id }
  if not objective.action or not terrain.is(battle, unit.cell, objective.goal) then return nil end
  local refusal = battle.game:check(command)
  return button("objective", rl.text(objective.action), "emblem:objective", {
    command = command,
    disabled = refusal ~= nil,
    tooltip = refusal and rl.text(refusal),
  })
end

---@param battle EmblemBattle
---@param unit Unit
---@return Widget
function orders.draw(battle, unit)
  local found, take_back = {}, { type = "take_back", unit = unit.id }
  found[#found + 1] = objective_button(battle, unit)
  found[#found + 1] = aiming("talk", rl.text("emblem:talk"), "emblem:talk", actions.legal(battle, unit, "talk")[1])
  found[#found + 1] = aiming("attack", rl.text("emblem:attack"), "emblem:attack", first_attack(battle, unit))
  found[#found + 1] =
    aiming("staff", rl.text("emblem:use_staff"), "emblem:staff", actions.legal(battle, unit, "staff")[1])
  list.extend(found, skill_buttons(battle, unit))
  found[#found + 1] = button(
    "wait",
    rl.text("emblem:wait"),
    "emblem:wait",
    { command = { type = "wait", unit = unit.id }, tooltip = rl.text("emblem:about_wait") }
  )
  found[#found + 1] = aiming("swap", rl.text("emblem:swap"), "emblem:swap", actions.legal(battle, unit, "swap")[1])
  if units.can_act(unit) and #battle:allies_within(unit, 1) > 0 then
    found[#found + 1] = button("trade", rl.text("emblem:trade"), "emblem:trade", { action = { type = "next_partner" } })
  end
  list.extend(found, item_buttons(battle, unit))
  if not battle.game:check(take_back) then
    found[#found + 1] = button("take_back", rl.text("emblem:take_back"), "emblem:take_back", { command = take_back })
  end
  return w.row({ wrap = true, gap = 4, children = found })
end

return orders
