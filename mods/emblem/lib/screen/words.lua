-- Content, put into words for tooltips.
local classes = require("emblem.lib.classes")
local effects = require("emblem.lib.effects")
local forging = require("emblem.lib.forging")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local resolve = require("core.lib.params").resolve
local rl = require("riftloom")
local rules = require("emblem.lib.rules").standard
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")

local words = {}

---@param kind string
---@param ids string[]
---@return string
local function names(kind, ids)
  return table.concat(
    list.map(ids, function(id)
      return rl.text(rl.get(kind, id).name)
    end),
    ", "
  )
end

---@param level integer
---@param is_extended? boolean Whether levels past the cap are counted apart.
---@return string
function words.level(level, is_extended)
  local past = is_extended and level - rules.level_cap or 0
  return past > 0 and string.format("%d+%d", rules.level_cap, past) or tostring(level)
end

---@param skill any
---@return string
function words.skill(skill)
  local values = table.clone(skill.bonus or {})
  values.power, values.range = skill.power, skill.range
  return rl.text(skill.description, values)
end

---@param unit? Unit
---@param weapon any
---@return string
function words.range(unit, weapon)
  local min, max = weapon.range.min, weapon.range.max
  if unit then
    min, max = weapons.range(unit, weapon)
  end
  return min == max and tostring(min) or string.format("%d–%d", min, max)
end

---@param unit? Unit
---@param weapon any
---@return string
function words.weapon(unit, weapon)
  local family = rl.get("emblem:weapon_type", weapon.type)
  local lines = {
    rl.text(weapon.staff and "emblem:staff_figures" or "emblem:weapon_figures", {
      type = rl.text(family.name),
      might = weapon.might,
      hit = weapon.hit,
      crit = weapon.crit,
      weight = weapon.weight,
      range = words.range(unit, weapon),
    }),
  }
  ---@param key string
  ---@param kind string
  ---@param ids string[]
  ---@param times? integer
  local function against(key, kind, ids, times)
    if #ids > 0 then lines[#lines + 1] = rl.text(key, { names = names(kind, ids), times = times }) end
  end
  against("emblem:beats", "emblem:weapon_type", family.beats)
  local effective = list.extend(table.clone(weapon.effective), family.effective)
  against("emblem:effective_against", "emblem:move_type", effective, rules.effective_multiplier)
  against(
    "emblem:slays",
    "emblem:creature",
    list.extend(table.clone(weapon.slays), family.slays),
    rules.slay_multiplier
  )
  for _, trait in ipairs(weapon.traits) do
    lines[#lines + 1] = rl.exists("emblem:trait_" .. trait, "text") and rl.text("emblem:trait_" .. trait) or trait
  end
  for name, amount in pairs(weapon.bonus or {}) do
    lines[#lines + 1] = rl.text("emblem:held_bonus", { amount = amount, name = rl.text("emblem:figure_" .. name) })
  end
  for _, skill in ipairs(weapon.skills) do
    lines[#lines + 1] = words.skill(rl.get("emblem:skill", skill))
  end
  if weapon.poison > 0 then lines[#lines + 1] = rl.text("emblem:poisons", { hp = weapon.poison }) end
  if weapon.needs_mastery then lines[#lines + 1] = rl.text("emblem:needs_mastery") end
  local status = weapon.staff and weapon.staff.params and rl.records("emblem:status")[weapon.staff.params.status]
  if status then
    local values = { status = rl.text(status.name), description = rl.text(status.description), hit = weapon.hit }
    lines[#lines + 1] = rl.text("emblem:inflicts", values)
  end
  if weapon.description then lines[#lines + 1] = rl.text(weapon.description) end
  return table.concat(lines, "\n")
end

---@param changes table<string, integer>
---@return string[] phrases Such as "STR +2".
function words.changes(changes)
  return list.map(classes.STATS, function(stat)
    if (changes[stat] or 0) == 0 then return nil end
    return rl.text(
      "emblem:stat_change",
      { stat = rl.text("emblem:figure_" .. stat), amount = string.format("%+d", changes[stat]) }
    )
  end)
end

---@param carried Carried
---@return string
function words.name(carried)
  local name, steps = rl.text(inventory.record(carried.id).name), forging.steps(carried)
  return steps > 0 and rl.text("emblem:forged_name", { name = name, steps = steps }) or name
end

---A tooltip for any weapon, item or accessory.
---@param carried Carried
---@param unit? Unit Its holder.
---@return string
function words.describe(carried, unit)
  local record, bag = inventory.record(carried.id)
  if bag == "weapons" then return words.weapon(unit, weapons.of(carried)) end
  local lines, skills = words.changes(record.stats or {}), record.skills
  if bag == "items" then
    local params = record.effect and select(2, resolve(effects.items, record.effect)) or {}
    lines, skills = { rl.text(record.description, params) }, { params.skill }
    if record.uses > 1 then lines[2] = rl.text("emblem:uses_left", { uses = record.uses - (carried.spent or 0) }) end
  end
  for _, skill in ipairs(skills) do
    lines[#lines + 1] = words.skill(rl.get("emblem:skill", skill))
  end
  return table.concat(lines, "\n")
end

---@param unit Unit
---@return string
function words.unit(unit)
  local name = rl.text(units.name(unit))
  return unit.title and rl.text(unit.title, { name = name }) or name
end

---@param class any
---@return string
function words.nature(class)
  local move_type = names("emblem:move_type", { class.move_type })
  return #class.creatures > 0 and move_type .. ", " .. names("emblem:creature", class.creatures) or move_type
end

---@param difficulty any
---@return string
function words.difficulty(difficulty)
  return rl.text("emblem:home.terms", {
    currency = difficulty.currency_percent / 100,
    stats = difficulty.enemy_stat_bonus,
    enemies = difficulty.enemy_count_bonus,
    gold = difficulty.gold_percent,
    prices = difficulty.shop_price_percent,
    xp = difficulty.xp_percent,
  })
end

return words
