-- All there is to know about a unit, with a tooltip on every figure.
local classes = require("emblem.lib.classes")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local looks = require("emblem.lib.looks")
local rl = require("riftloom")
local rules = require("emblem.lib.rules").standard
local skills = require("emblem.lib.skills")
local sums = require("emblem.lib.screen.sums")
local units = require("emblem.lib.units")
local w = require("core.lib.widgets")
local weapons = require("emblem.lib.weapons")
local words = require("emblem.lib.screen.words")

local FIGURE_WIDTH, BRIEF_WIDTH = 62, 108

local unit_card = {}

---@param name string
---@param value integer
---@param tooltip Tooltip|false
---@param color? Color
---@return Widget
local function figure(name, value, tooltip, color)
  local shown = w.figure(rl.text("emblem:figure_" .. name), value, nil, color)
  shown.width, shown.gap, shown.tooltip = FIGURE_WIDTH, 2, tooltip or nil
  return shown
end

---@param unit Unit
---@param explains boolean
---@return Widget
local function figures(unit, explains)
  local stats, weapon = units.stats(unit), weapons.ready(unit, unit.equipped)
  local rows = { w.row({ justify = "between" }), w.row({ justify = "between" }) }
  for index = 2, #classes.STATS do
    local stat = classes.STATS[index]
    table.insert(
      rows[index <= 5 and 1 or 2],
      figure(stat, stats[stat], explains and w.later(sums.stat, unit, stat, stats[stat]))
    )
  end
  if weapon and not weapon.staff then
    local armed = list.map(sums.armed(stats, weapon, explains), function(each)
      return figure(each.name, each.value, each.tooltip, "accent")
    end)
    rows[3] = w.row({ justify = "between", children = armed })
  end
  return w.column({ gap = 0, children = rows })
end

---@param battle? EmblemBattle
---@param unit Unit
---@param slot integer
---@return Widget
local function weapon_row(battle, unit, slot)
  local weapon, uses = assert(weapons.at(unit, slot)), weapons.uses_left(unit, slot)
  local equip = { type = "equip", unit = unit.id, weapon = slot }
  local can_equip = battle and not battle.game:check(equip)
  local is_held = slot == unit.equipped and not weapon.staff
  local summary = { might = weapon.might, range = words.range(unit, weapon), uses = uses }
  local brief = w.small(rl.text(uses and "emblem:uses_summary" or "emblem:weapon_summary", summary))
  brief.width, brief.align = BRIEF_WIDTH, "end"
  return w.row({
    id = battle and "weapon_" .. slot,
    gap = 4,
    command = can_equip and equip or nil,
    keys = can_equip and { tostring(slot) } or nil,
    tooltip = function()
      return words.weapon(unit, weapon)
        .. (can_equip and "\n" .. rl.text("emblem:press_to_equip", { key = slot }) or "")
    end,
    w.icon(weapons.icon(weapon), 20),
    w.text(
      words.name(unit.weapons[slot]),
      is_held and "accent" or not (unit.side ~= "player" or weapons.can_wield(unit, weapon)) and "muted" or nil
    ),
    is_held and w.icon("emblem:icons/check", 13),
    { type = "spacer" },
    brief,
  })
end

---@param sprite string
---@param text string
---@param tooltip Tooltip
---@param color Color
---@return Widget
local function chip(sprite, text, tooltip, color)
  return w.row({ gap = 3, tooltip = tooltip, w.icon(sprite, 16), w.small(text, color) })
end

---@param battle? EmblemBattle
---@param unit Unit
---@return Widget
local function chips(battle, unit)
  local found, active = {}, battle and skills.active(battle, unit) or skills.known(unit)
  for _, status in ipairs(unit.statuses or {}) do
    local record = rl.get("emblem:status", status.id)
    local text = rl.text(
      record.lasting and record.name or "emblem:status_turns",
      { name = rl.text(record.name), turns = status.turns }
    )
    found[#found + 1] = chip(record.icon, text, rl.text(record.description), "warning")
  end
  for _, skill in ipairs(skills.known(unit)) do
    local color = list.contains(active, skill) and "magic" or "muted"
    found[#found + 1] = chip("emblem:icons/skill", rl.text(skill.name), w.later(words.skill, skill), color)
  end
  for _, carried in ipairs(list.extend(table.clone(unit.accessories), unit.items)) do
    found[#found + 1] = chip(inventory.icon(carried.id), words.name(carried), w.later(words.describe, carried), "text")
  end
  if unit.worthless then found[#found + 1] = w.small(rl.text(unit.worthless)) end
  return w.row({ wrap = true, gap = 6, children = found })
end

---@param battle? EmblemBattle
---@param unit Unit
---@param size number
---@return Widget
function unit_card.portrait(battle, unit, size)
  return w.icon(looks.portrait(battle, unit), size, looks.color(unit))
end

---@param battle? EmblemBattle
---@param unit Unit
---@param is_mute? boolean It leaves out the sums.
---@return Widget
function unit_card.draw(battle, unit, is_mute)
  local class, definition, is_mine = units.class(unit), units.definition(unit), unit.side == "player"
  local about = definition.description or (definition.leader and "emblem:about_leader")
  local level = { class = rl.text(class.name), level = words.level(unit.level, is_mine) }
  local face = unit_card.portrait(battle, unit, 84)
  face.tooltip = about and rl.text(about) or nil
  return w.card({
    gap = 5,
    w.row({
      face,
      w.column({
        grow = 1,
        gap = 2,
        w.heading(words.unit(unit)),
        w.row({
          justify = "between",
          tooltip = is_mine and rl.text("emblem:about_xp", { xp = unit.xp, most = rules.xp_per_level }) or nil,
          w.small(rl.text("emblem:class_level", level), "text"),
          is_mine and w.small(rl.text("emblem:xp", { xp = unit.xp }), "info"),
        }),
        w.column({
          gap = 2,
          tooltip = not is_mute and w.later(sums.stat, unit, "hp", unit.max_hp),
          w.figure(words.nature(class), rl.text("emblem:hp_of", { hp = unit.hp, max = unit.max_hp })),
          { type = "bar", value = unit.hp, max = unit.max_hp, color = unit.side == "enemy" and "bad" or "good" },
        }),
      }),
    }),
    figures(unit, not is_mute),
    { type = "divider" },
    w.column({
      gap = 1,
      children = list.map(unit.weapons, function(_, slot)
        return weapon_row(battle, unit, slot)
      end),
    }),
    chips(battle, unit),
  })
end

---The card of a unit that is not in a battle.
---@param unit Unit
---@return Widget
function unit_card.sheet(unit)
  return unit_card.draw(nil, unit)
end

---The same for a tooltip, where its own tooltips could not be reached.
---@param unit Unit
---@return Widget
function unit_card.summary(unit)
  return unit_card.draw(nil, unit, true)
end

return unit_card
