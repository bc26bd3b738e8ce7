-- What an aimed command would do, with the buttons that change, confirm or cancel it.
local actions = require("emblem.lib.actions")
local effects = require("emblem.lib.effects")
local forecasts = require("emblem.lib.forecasts")
local list = require("core.lib.list")
local looks = require("emblem.lib.looks")
local rl = require("riftloom")
local rules = require("emblem.lib.rules").standard
local w = require("core.lib.widgets")
local weapons = require("emblem.lib.weapons")
local words = require("emblem.lib.screen.words")

local COLUMN_WIDTH = 138

local preview = {}

---@param battle EmblemBattle
---@param unit Unit
---@param hp integer What it would be left with.
---@return BoxWidget
local function party(battle, unit, hp)
  local sprite = w.icon(looks.sprite(battle, unit), 72, looks.color(unit))
  sprite.flip = unit.side == "enemy"
  local change = rl.text(hp == unit.hp and "emblem:hp_of" or "emblem:hp_change", {
    hp = unit.hp,
    max = unit.max_hp,
    left = hp,
  })
  return w.column({
    width = COLUMN_WIDTH,
    gap = 2,
    w.row({ justify = "center", sprite }),
    { type = "text", text = words.unit(unit), color = "accent", align = "center" },
    { type = "bar", value = unit.hp, max = unit.max_hp, loss = unit.hp - hp, color = sprite.flip and "bad" or "good" },
    w.figure(rl.text("emblem:figure_hp"), change, rl.text("emblem:about_remaining"), hp == 0 and "bad" or nil),
  })
end

---@param side Side
---@param foe Side
---@param numbers Numbers
---@return (Widget|false)[]
local function figures(side, foe, numbers)
  if numbers.strikes == 0 then return { w.small(rl.text("emblem:no_counter")) } end
  local terms = table.clone(numbers) --[[@as table]]
  terms.guard_name = rl.text(numbers.magical and "emblem:figure_res" or "emblem:figure_def")
  terms.times, terms.lck, terms.lead = rules.crit_multiplier, foe.stats.lck, rules.double_lead
  local damage = numbers.strikes > 1 and rl.text("emblem:damage_times", terms) or numbers.damage
  local edge = numbers.edge ~= 0 and (numbers.edge > 0 and "advantage" or "disadvantage")
  return {
    w.row({
      gap = 4,
      tooltip = words.weapon(side.unit, side.weapon),
      w.icon(weapons.icon(side.weapon), 18),
      w.small(rl.text(side.weapon.name), "text"),
    }),
    w.figure(rl.text("emblem:damage"), damage, rl.text("emblem:explain_damage", terms)),
    w.figure(rl.text("emblem:figure_hit"), numbers.hit .. "%", rl.text("emblem:explain_hit", terms)),
    w.figure(rl.text("emblem:figure_crit"), numbers.crit .. "%", rl.text("emblem:explain_crit", terms)),
    edge and w.small(rl.text("emblem:" .. edge), numbers.edge > 0 and "good" or "bad"),
    side.weapon.poison > 0 and w.small(rl.text("emblem:poison_note", { hp = side.weapon.poison }), "warning"),
    foe.armour ~= nil and w.small(rl.text("emblem:armour_note", { armour = foe.armour }), "warning"),
    numbers.effective and w.small(rl.text("emblem:effective", { times = rules.effective_multiplier }), "warning"),
    numbers.slays and w.small(rl.text("emblem:slaying", { times = rules.slay_multiplier }), "warning"),
  }
end

---@param battle EmblemBattle
---@param side Side
---@param foe Side
---@param numbers Numbers
---@param hp integer What it would be left with.
---@return Widget
local function column(battle, side, foe, numbers, hp)
  local skills = list.map(side.skills, function(skill)
    return w.row({ tooltip = words.skill(skill), w.small(rl.text(skill.name), "magic") })
  end)
  local shown = list.extend(party(battle, side.unit, hp), figures(side, foe, numbers))
  return list.extend(shown, { w.row({ wrap = true, gap = 10, children = skills }) })
end

---@param battle EmblemBattle
---@param unit Unit
---@param target Unit
---@param command Command
---@return Widget
local function attack(battle, unit, target, command)
  local forecast = forecasts.of(battle, unit, target, command.weapon)
  local mine, theirs = forecasts.remaining(forecast)
  return w.row({
    align = "start",
    justify = "between",
    column(battle, forecast.attacker, forecast.defender, forecast.attack, mine),
    column(battle, forecast.defender, forecast.attacker, forecast.counter, theirs),
  })
end

---@param unit Unit
---@param target Unit
---@param command Command
---@return string
local function outcome(unit, target, command)
  if command.skill then return words.skill(rl.get("emblem:skill", command.skill)) end
  if command.type == "talk" then return rl.text("emblem:about_talk", { name = words.unit(target) }) end
  local staff = command.weapon and weapons.at(unit, command.weapon)
  if not staff then return rl.text("emblem:about_swap") end
  local effect, params = effects.resolve(effects.staves, staff.staff)
  return rl.text(effect.preview(unit, target, staff, params))
end

---@param unit Unit
---@param options Command[] With the same target.
---@param command Command
---@return Widget[]
local function weapon_buttons(unit, options, command)
  return list.map(options, function(option)
    local weapon = assert(weapons.at(unit, option.weapon))
    return {
      type = "button",
      id = "use_weapon_" .. option.weapon,
      sprite = weapons.icon(weapon),
      text = rl.text(weapon.name),
      tooltip = words.weapon(unit, weapon),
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
    w.card({
      is_attack and attack(battle, unit, target, command)
        or w.row({ justify = "between", party(battle, unit, unit.hp), party(battle, target, target.hp) }),
      not is_attack and w.text(outcome(unit, target, command), "good"),
    }),
    command.weapon ~= nil and #options > 1 and w.column({ gap = 3, children = weapon_buttons(unit, options, command) }),
    w.row({
      gap = 6,
      {
        type = "button",
        id = "confirm",
        style = "primary",
        grow = 1,
        text = rl.text(is_attack and "emblem:strike" or "emblem:confirm"),
        keys = { "a" },
        action = { type = "confirm" },
      },
      { type = "button", id = "cancel", text = rl.text("emblem:back"), action = { type = "cancel" } },
      #legal > #options and {
        type = "button",
        id = "next_target",
        text = rl.text("emblem:next_target"),
        keys = { "t" },
        action = { type = "next_target" },
      },
    }),
  })
end

return preview
