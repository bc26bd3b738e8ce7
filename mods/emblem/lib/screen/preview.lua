-- What an aimed command would do, with the buttons that change, confirm or cancel it.
local actions = require("emblem.lib.actions")
local effects = require("emblem.lib.effects")
local forecast = require("emblem.lib.screen.forecast")
local hints = require("emblem.lib.screen.hints")
local list = require("core.lib.list")
local resolve = require("core.lib.params").resolve
local rl = require("riftloom")
local w = require("core.lib.widgets")
local weapons = require("emblem.lib.weapons")
local words = require("emblem.lib.screen.words")

local preview = {}

---@param unit Unit
---@param target Unit
---@param command Command
---@return string
local function outcome(unit, target, command)
  if command.skill then return words.skill(rl.get("emblem:skill", command.skill)) end
  if command.type == "talk" then return rl.text("emblem:about_talk", { name = words.unit(target) }) end
  local staff = command.weapon and weapons.at(unit, command.weapon)
  if not staff then return rl.text("emblem:about_swap") end
  local effect, params = resolve(effects.staves, staff.staff)
  return rl.text(effect.preview(unit, target, staff, params))
end

---@param unit Unit
---@param options Command[] With the same target.
---@param command Command
---@return Widget[]
local function weapon_buttons(unit, options, command)
  table.sort(options, function(a, b)
    return a.weapon < b.weapon
  end)
  return list.map(options, function(option)
    local weapon, uses = assert(weapons.at(unit, option.weapon)), weapons.uses_left(unit, option.weapon)
    local name = words.name(unit.weapons[option.weapon])
    return {
      type = "button",
      id = "use_weapon_" .. option.weapon,
      sprite = weapons.icon(weapon),
      text = uses and rl.text("emblem:item_uses", { name = name, uses = uses }) or name,
      tooltip = w.later(words.weapon, unit, weapon),
      keys = { tostring(option.weapon) },
      selected = option.weapon == command.weapon,
      action = { type = "aim", command = option },
    }
  end)
end

---@param battle EmblemBattle
---@param command Command
---@return Widget
function preview.draw(battle, command)
  local unit, target = assert(battle:unit(command.unit)), assert(battle:unit(command.target))
  local legal, is_attack = actions.legal(battle, unit, command.type), command.type == "attack"
  local options = list.filter(legal, function(option)
    return option.target == command.target
  end)
  return w.column({
    gap = 6,
    hint = is_attack and hints.named("forecast"),
    is_attack and forecast.draw(battle, command) or w.card({
      w.row({
        gap = 0,
        justify = "between",
        forecast.party(battle, unit, unit.hp),
        forecast.party(battle, target, target.hp),
      }),
      { type = "text", text = outcome(unit, target, command), color = "good", align = "center" },
    }),
    w.row({
      gap = 6,
      {
        type = "button",
        id = "confirm",
        style = "primary",
        grow = 1,
        text = rl.text(is_attack and "emblem:strike" or "emblem:confirm"),
        keys = { "emblem:attack" },
        action = { type = "confirm" },
      },
      { type = "button", id = "cancel", text = rl.text("emblem:back"), action = { type = "cancel" } },
      #legal > #options and {
        type = "button",
        id = "next_target",
        text = rl.text("emblem:next_target"),
        keys = { "emblem:next_target" },
        action = { type = "next_target" },
      },
    }),
    command.weapon ~= nil and #options > 1 and w.column({ gap = 3, children = weapon_buttons(unit, options, command) }),
  })
end

return preview
