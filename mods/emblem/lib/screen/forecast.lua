-- What a combat would come to: the two sides face to face, with each figure between them.
local forecasts = require("emblem.lib.forecasts")
local list = require("core.lib.list")
local looks = require("emblem.lib.looks")
local rl = require("riftloom")
local rules = require("emblem.lib.rules").standard
local sums = require("emblem.lib.screen.sums")
local w = require("core.lib.widgets")
local weapons = require("emblem.lib.weapons")
local words = require("emblem.lib.screen.words")

local COLUMN_WIDTH, VALUE_WIDTH = 142, 96

local ROWS = {
  { name = "emblem:damage", field = "damage", form = "%d", sum = sums.damage },
  { name = "emblem:strikes", field = "strikes", form = "×%d", sum = sums.strikes },
  { name = "emblem:figure_hit", field = "hit", form = "%d%%", sum = sums.hit },
  { name = "emblem:figure_crit", field = "crit", form = "%d%%", sum = sums.crit },
}

local forecast = {}

---@param text string
---@param color? Color
---@param style? string
---@return TextWidget
local function centred(text, color, style)
  return { type = "text", text = text, color = color, style = style, align = "center" }
end

---@param battle EmblemBattle
---@param unit Unit
---@param hp integer What it would be left with.
---@return BoxWidget
function forecast.party(battle, unit, hp)
  local sprite = w.icon(looks.portrait(battle, unit), 72, looks.color(unit))
  sprite.flip = unit.side == "enemy"
  local values = { hp = unit.hp, max = unit.max_hp, left = hp }
  return w.column({
    width = COLUMN_WIDTH,
    gap = 2,
    w.row({ justify = "center", sprite }),
    centred(words.unit(unit), "accent"),
    { type = "bar", value = unit.hp, max = unit.max_hp, loss = unit.hp - hp, color = sprite.flip and "bad" or "good" },
    w.row({
      justify = "center",
      gap = 4,
      tooltip = rl.text("emblem:about_remaining"),
      w.text(rl.text(hp == unit.hp and "emblem:hp_of" or "emblem:hp_change", values), hp == 0 and "bad" or nil),
      hp == 0 and w.icon("emblem:icons/skull", 18),
    }),
  })
end

---@param side Side
---@param numbers Numbers
---@return Widget
local function weapon(side, numbers)
  local row = w.row({ width = COLUMN_WIDTH, justify = "center", gap = 3 })
  if numbers.strikes == 0 then return list.extend(row, { w.small(rl.text("emblem:no_counter")) }) end
  row.tooltip = w.later(words.weapon, side.unit, side.weapon)
  local name = w.small(rl.text(side.weapon.name), "text")
  return list.extend(row, { w.icon(weapons.icon(side.weapon), 18), name })
end

---@param row table One of `ROWS`.
---@param side Side
---@param foe Side
---@param numbers Numbers
---@return Widget
local function value(row, side, foe, numbers)
  local amount, is_idle = numbers[row.field], numbers.strikes == 0
  local is_notable = row.field == "strikes" and amount > 1
  local shown = is_idle and centred("–", "muted") or centred(row.form:format(amount), is_notable and "accent" or nil)
  shown.width, shown.tooltip = VALUE_WIDTH, not is_idle and w.later(row.sum, side, foe, numbers) or nil
  return shown
end

---@param side Side
---@param foe Side
---@param numbers Numbers
---@return Widget
local function notes(side, foe, numbers)
  local column = w.column({ width = COLUMN_WIDTH, gap = 0, align = "center" })
  ---@param applies any
  ---@param key string
  ---@param values table
  local function note(applies, key, values)
    if applies then column[#column + 1] = centred(rl.text(key, values), "warning", "small") end
  end
  if numbers.strikes > 0 then
    local edge = numbers.edge > 0 and "advantage" or "disadvantage"
    column[1] = numbers.edge ~= 0
      and w.row({
        gap = 3,
        tooltip = rl.text("emblem:about_triangle"),
        w.icon("emblem:icons/" .. edge, 14),
        w.small(rl.text("emblem:" .. edge), numbers.edge > 0 and "good" or "bad"),
      })
    note(side.weapon.poison > 0, "emblem:poison_note", { hp = side.weapon.poison })
    note(foe.armour, "emblem:armour_note", { armour = foe.armour })
    note(numbers.effective, "emblem:effective", { times = rules.effective_multiplier })
    note(numbers.slays, "emblem:slaying", { times = rules.slay_multiplier })
  end
  local skills = list.map(side.skills, function(skill)
    return w.row({ tooltip = w.later(words.skill, skill), w.small(rl.text(skill.name), "magic") })
  end)
  column[#column + 1] = w.row({ width = COLUMN_WIDTH, wrap = true, justify = "center", gap = 10, children = skills })
  return column
end

---@param battle EmblemBattle
---@param command Command An attack.
---@param from? Cell Where the attacker would stand, if not where it is.
---@return BoxWidget
function forecast.draw(battle, command, from)
  local unit, target = assert(battle:unit(command.unit)), assert(battle:unit(command.target))
  local odds = forecasts.of(battle, unit, target, command.weapon, from)
  local mine, theirs, left, left_to_them = odds.attacker, odds.defender, forecasts.remaining(odds)
  local rows = list.map(ROWS, function(row)
    return w.row({
      justify = "between",
      value(row, mine, theirs, odds.attack),
      w.small(rl.text(row.name)),
      value(row, theirs, mine, odds.counter),
    })
  end)
  return w.card({
    id = "forecast",
    gap = 4,
    w.row({
      gap = 0,
      align = "end",
      justify = "between",
      forecast.party(battle, unit, left),
      forecast.party(battle, target, left_to_them),
    }),
    w.row({ gap = 0, justify = "between", weapon(mine, odds.attack), weapon(theirs, odds.counter) }),
    w.column({ style = "inset", padding = 4, gap = 0, children = rows }),
    w.row({
      gap = 0,
      align = "start",
      justify = "between",
      notes(mine, theirs, odds.attack),
      notes(theirs, mine, odds.counter),
    }),
  })
end

return forecast
