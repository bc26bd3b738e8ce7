-- Content, put into words for tooltips.
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("emblem.lib.rules").standard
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

---@param unit Unit
---@param weapon any
---@return string
function words.range(unit, weapon)
  local min, max = weapons.range(unit, weapon)
  return min == max and tostring(min) or string.format("%d–%d", min, max)
end

---@param unit Unit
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
    lines[#lines + 1] = rl.exists("emblem:trait_" .. trait) and rl.text("emblem:trait_" .. trait) or trait
  end
  for name, amount in pairs(weapon.bonus or {}) do
    lines[#lines + 1] = rl.text("emblem:held_bonus", { amount = amount, name = rl.text("emblem:figure_" .. name) })
  end
  for _, skill in ipairs(weapon.skills) do
    lines[#lines + 1] = words.skill(rl.get("emblem:skill", skill))
  end
  if weapon.poison > 0 then lines[#lines + 1] = rl.text("emblem:poisons", { hp = weapon.poison }) end
  if weapon.description then lines[#lines + 1] = rl.text(weapon.description) end
  return table.concat(lines, "\n")
end

---@param class any
---@return string
function words.nature(class)
  local move_type = names("emblem:move_type", { class.move_type })
  return #class.creatures > 0 and move_type .. ", " .. names("emblem:creature", class.creatures) or move_type
end

return words
