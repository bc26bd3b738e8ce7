-- Tooltips that add a figure up, term by term.
local classes = require("emblem.lib.classes")
local combat = require("emblem.lib.combat")
local rl = require("riftloom")
local rules = require("emblem.lib.rules").standard
local units = require("emblem.lib.units")
local w = require("core.lib.widgets")

local WIDTH = 250

---@alias Term [string, integer] A name, and what it adds.

local sums = {}

---@param name string
---@param values? table
---@return string
local function term(name, values)
  return rl.text("emblem:term." .. name, values)
end

---@param stat string
---@param prefix? string A term that wraps the stat's name.
---@return string
local function stat_name(stat, prefix)
  local name = rl.text("emblem:figure_" .. stat)
  return prefix and term(prefix, { stat = name }) or name
end

---Terms of 0 are left out. Whatever the terms do not account for is shown too, so the column always adds up.
---@param title string
---@param total integer
---@param terms Term[]
---@param note? string
---@param rest? string The name of what is not accounted for.
---@return Widget
function sums.ledger(title, total, terms, note, rest)
  local names, amounts, left = {}, {}, total
  for _, entry in ipairs(terms) do
    left = left - entry[2]
  end
  if left ~= 0 then terms[#terms + 1] = { rest or term("other"), left } end
  for _, entry in ipairs(terms) do
    if entry[2] ~= 0 then
      names[#names + 1] = entry[1]
      amounts[#names] = string.format(#names == 1 and "%d" or "%+d", entry[2])
    end
  end
  return w.column({
    width = WIDTH,
    gap = 4,
    w.row({ justify = "between", w.text(title, "accent"), w.text(tostring(total), "accent") }),
    #names > 0 and w.row({
      justify = "between",
      w.small(table.concat(names, "\n"), "text"),
      { type = "text", style = "small", align = "end", text = table.concat(amounts, "\n") },
    }),
    note and w.small(note) or false,
  })
end

---@param terms Term[]
---@param stat string
---@param kind string
---@param held {id: string}[] Records of that kind, which may change stats.
local function add_changes(terms, stat, kind, held)
  for _, each in ipairs(held) do
    local record = rl.get(kind, each.id)
    if record.stats and record.stats[stat] then terms[#terms + 1] = { rl.text(record.name), record.stats[stat] } end
  end
end

---@param unit Unit
---@param stat string
---@param value integer
---@return Widget
function sums.stat(unit, stat, value)
  local bases = units.definition(unit).stats or classes.bases(units.class(unit).id)
  local edge = stat == "mov" and 0 or (unit.edge or 0) * (stat == "hp" and 2 or 1)
  local terms = { { term("base"), bases[stat] }, { term("gains"), unit.gains[stat] or 0 } }
  local blessed = unit.boon and unit.boon.stats and unit.boon.stats[stat]
  if edge ~= 0 then terms[#terms + 1] = { term("difficulty"), edge } end
  if blessed then terms[#terms + 1] = { term("blessing"), blessed } end
  add_changes(terms, stat, "emblem:accessory", unit.accessories)
  add_changes(terms, stat, "emblem:status", unit.statuses or {})
  local note, growth = rl.text("emblem:about_" .. stat), unit.side == "player" and unit.growths[stat]
  if growth then note = note .. "\n" .. rl.text("emblem:about_growth", { percent = growth }) end
  return sums.ledger(rl.text("emblem:name_" .. stat), value, terms, note)
end

---@param stats Stats
---@param weapon any
---@return Term[]
local function accuracy_terms(stats, weapon)
  return {
    { rl.text(weapon.name), weapon.hit },
    { stat_name("skl", "twice"), 2 * stats.skl },
    { stat_name("lck"), stats.lck },
  }
end

---A unit's figures with the weapon in hand, before any foe, terrain or skill.
---@param stats Stats
---@param weapon any
---@param explains boolean
---@return {name: string, value: integer, tooltip: Tooltip|false}[]
function sums.armed(stats, weapon, explains)
  local power = combat.is_magical(weapon) and "mag" or "str"
  ---@param name string
  ---@param value integer
  ---@param terms Term[]
  local function figure(name, value, terms)
    if not explains then return { name = name, value = value, tooltip = false } end
    local function tooltip()
      local note = rl.text("emblem:about_" .. name, { lead = rules.double_lead, per = rules.strength_per_weight })
      return sums.ledger(rl.text("emblem:name_" .. name), value, terms, note)
    end
    return { name = name, value = value, tooltip = tooltip }
  end
  local speed = combat.speed(stats, weapon)
  return {
    figure("attack", stats[power] + weapon.might, {
      { stat_name(power), stats[power] },
      { rl.text(weapon.name), weapon.might },
    }),
    figure("hit", combat.accuracy(stats, weapon), accuracy_terms(stats, weapon)),
    figure(
      "avoid",
      combat.avoid(stats),
      { { stat_name("spd", "twice"), 2 * stats.spd }, { stat_name("lck"), stats.lck } }
    ),
    figure("speed", speed, {
      { stat_name("spd"), stats.spd },
      { term("weight", { weight = weapon.weight }), speed - stats.spd },
    }),
  }
end

---@param side Side
---@param numbers Numbers
---@return {damage: integer, hit: integer}
local function triangle(side, numbers)
  if numbers.edge == 0 then return { damage = 0, hit = 0 } end
  local worth = side.mastery and rules.mastered_triangle or rules.triangle
  return numbers.edge > 0 and worth.advantage or worth.disadvantage
end

---@param side Side
---@param foe Side
---@param numbers Numbers
---@return Widget
function sums.damage(side, foe, numbers)
  local power, guard = numbers.magical and "mag" or "str", numbers.magical and "res" or "def"
  local might, weapon = side.weapon.might, rl.text(side.weapon.name)
  local plain = math.max(0, numbers.attack - numbers.guard)
  return sums.ledger(rl.text("emblem:damage"), numbers.damage, {
    { side.power and rl.text("emblem:name_attack") or stat_name(power), side.power or side.stats[power] },
    { weapon, might },
    {
      rl.text("emblem:effective", { times = rules.effective_multiplier }),
      numbers.effective and might * (rules.effective_multiplier - 1) or 0,
    },
    { term("triangle"), triangle(side, numbers).damage },
    { term("skills"), side.bonus.attack },
    { stat_name(guard, "foe"), -foe.stats[guard] },
    { term("cover"), -foe.terrain.def },
    { term("foe_effects"), foe.stats[guard] + foe.terrain.def - numbers.guard },
    {
      rl.text("emblem:slaying", { times = rules.slay_multiplier }),
      numbers.slays and plain * (rules.slay_multiplier - 1) or 0,
    },
    { term("armour"), numbers.damage - numbers.force },
  }, rl.text("emblem:about_damage"), term("floor"))
end

---@param side Side
---@param foe Side
---@param numbers Numbers
---@return Widget
function sums.hit(side, foe, numbers)
  local terms = accuracy_terms(side.stats, side.weapon)
  local cover = numbers.avoid - combat.avoid(foe.stats) - foe.bonus.avoid
  table.insert(terms, { term("triangle"), triangle(side, numbers).hit })
  table.insert(terms, { term("skills"), side.bonus.hit })
  table.insert(terms, { stat_name("avoid", "foe"), -combat.avoid(foe.stats) })
  table.insert(terms, { term("cover"), -cover })
  table.insert(terms, { term("foe_effects"), -foe.bonus.avoid })
  return sums.ledger(rl.text("emblem:hit_chance"), numbers.hit, terms, nil, term("limits"))
end

---@param side Side
---@param foe Side
---@param numbers Numbers
---@return Widget
function sums.crit(side, foe, numbers)
  return sums.ledger(rl.text("emblem:crit_chance"), numbers.crit, {
    { stat_name("skl", "half"), math.floor(side.stats.skl / 2) },
    { rl.text(side.weapon.name), side.weapon.crit },
    { term("skills"), side.bonus.crit },
    { stat_name("lck", "foe"), -foe.stats.lck },
  }, rl.text("emblem:about_crit", { times = rules.crit_multiplier }), term("limits"))
end

---@param side Side
---@param foe Side
---@param numbers Numbers
---@return Widget
function sums.strikes(side, foe, numbers)
  local theirs = combat.speed(foe.stats, foe.weapon) + foe.bonus.speed
  local note = rl.text("emblem:about_strikes", { lead = side.double_lead or rules.double_lead })
  return sums.ledger(rl.text("emblem:pace_lead"), numbers.speed - theirs, {
    { stat_name("speed"), numbers.speed },
    { stat_name("speed", "foe"), -theirs },
  }, note)
end

return sums
