-- Forecasts combats described in JSON, with the formula that battles use:
--   riftloom eval emblem mods/emblem/tools/forecast.lua --input cases.json
-- Each case is {distance, attacker, defender}. A side has its stats, move_type, mastery, terrain {avoid, def} and
-- perhaps a weapon {type, might, hit, crit, weight, range: [min, max], effective_vs, traits}.
local combat = require("emblem.lib.combat")
local list = require("core.lib.list")

---@param name string
---@return string id
local function qualified(name)
  return name:find(":", 1, true) and name or "emblem:" .. name
end

---@param given any
---@return any weapon
local function weapon_of(given)
  return {
    type = qualified(given.type),
    might = given.might or 0,
    hit = given.hit or 0,
    crit = given.crit or 0,
    weight = given.weight or 0,
    range = { min = given.range[1], max = given.range[2] },
    effective = list.map(given.effective_vs or {}, qualified),
    slays = {},
    traits = given.traits or {},
    staff = given.type == "staff",
  }
end

---@param given any
---@param attacking boolean
---@return any side
local function side_of(given, attacking)
  return {
    stats = given,
    hp = given.hp,
    move_type = qualified(given.move_type),
    creatures = {},
    mastery = given.mastery,
    weapon = given.weapon and weapon_of(given.weapon),
    terrain = given.terrain or { avoid = 0, def = 0 },
    bonus = combat.no_bonus(),
    attacking = attacking,
  }
end

---@param numbers Numbers
---@return table
local function shown(numbers)
  return { damage = numbers.damage, hit = numbers.hit, crit = numbers.crit, strikes = numbers.strikes }
end

local cases = ...
return list.map(cases or {}, function(case)
  local attack, counter = combat.forecast(side_of(case.attacker, true), side_of(case.defender, false), case.distance)
  local defender = shown(counter)
  defender.counters = counter.strikes > 0
  return { attacker = shown(attack), defender = defender }
end)
