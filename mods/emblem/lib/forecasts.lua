--!optimize 2
-- Brings units on a map to the combat formula: their ranges, their sides, and the order of their strikes.
local cells = require("core.lib.cells")
local classes = require("emblem.lib.classes")
local combat = require("emblem.lib.combat")
local hooks = require("emblem.lib.hooks")
local list = require("core.lib.list")
local rl = require("riftloom")
local skills = require("emblem.lib.skills")
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")

---@class Forecast
---@field attacker Side
---@field defender Side
---@field attack Numbers
---@field counter Numbers
---@field distance integer

---@class Armament
---@field slot integer
---@field min integer
---@field max integer

-- No aura reaches further than this.
local _, LONGEST_AURA = list.best(rl.list("emblem:skill"), function(skill)
  return skill.bonus and skill.range or 0
end)

local active_skills, effect_of, ready_weapon, class_of = skills.active, skills.effect, weapons.ready, units.class
local stats_of, coordinates, having = units.stats, cells.coordinates, skills.having

local TERRAIN, NO_BONUS = rl.records("emblem:terrain"), combat.no_bonus()
local MASTERS = list.to_set(list.filter(rl.list("emblem:class"), classes.is_promoted))

local forecasts = {}

---@param unit Unit
---@param slot integer
---@param active any[] Its skills that have a `range`.
---@return integer? min
---@return integer? max
local function range_of(unit, slot, active)
  local weapon = ready_weapon(unit, slot)
  if not weapon or weapon.staff then return nil, nil end
  local min, max = weapons.range(unit, weapon)
  for index = 1, #active do
    max = max + effect_of(active[index]).range(weapon, active[index])
  end
  return min, max
end

---The range of a unit's attacks with one weapon.
---@param battle EmblemBattle
---@param unit Unit
---@param slot integer
---@return integer? min Nil if it cannot attack with it.
---@return integer? max
function forecasts.range(battle, unit, slot)
  return range_of(unit, slot, having(battle, unit, "range"))
end

---The weapons that a unit can attack with and their ranges, the one in hand first.
---@param battle EmblemBattle
---@param unit Unit
---@return Armament[]
function forecasts.armaments(battle, unit)
  local count, active = #unit.weapons, having(battle, unit, "range")
  local found = table.create(count)
  for slot = 1, count do
    local min, max = range_of(unit, slot, active)
    if min then
      table.insert(found, { slot = slot, min = min, max = max })
      if slot == unit.equipped and #found > 1 then table.insert(found, 1, table.remove(found)) end
    end
  end
  return found
end

---@param battle EmblemBattle
---@param side Side
local function add_auras(battle, side)
  local unit, data = side.unit, battle.data
  local all, own, columns, rows = data.units, unit.side, coordinates(data.map)
  local column, row = columns[side.cell], rows[side.cell]
  for index = 1, #all do
    local ally = all[index]
    local cell = ally.cell
    local distance = math.abs(columns[cell] - column) + math.abs(rows[cell] - row)
    if distance <= LONGEST_AURA and ally.side == own and ally ~= unit then
      local active = having(battle, ally, "aura")
      for place = 1, #active do
        local skill = active[place]
        if skill.bonus and distance <= skill.range then effect_of(skill).aura(side, skill) end
      end
    end
  end
end

---A unit as it would fight from a cell, whoever its foe.
---@param battle EmblemBattle
---@param unit Unit
---@param slot integer
---@param cell Cell
---@param attacking boolean
---@return Side
function forecasts.side(battle, unit, slot, cell, attacking)
  local class, weapon = class_of(unit), ready_weapon(unit, slot)
  local active, boon = active_skills(battle, unit, cell, weapon), unit.boon
  ---@type Side
  local side = {
    unit = unit,
    cell = cell,
    skills = active,
    stats = stats_of(unit),
    hp = unit.hp,
    move_type = class.move_type,
    creatures = class.creatures,
    mastery = MASTERS[class] or false,
    weapon = weapon,
    terrain = TERRAIN[battle.data.map.tiles[cell]],
    bonus = table.clone(NO_BONUS),
    attacking = attacking,
    helpless = unit.statuses ~= nil and units.is_hindered(unit, "stops_acting"),
    minds_foe = hooks.side_prepared:is_heard(),
    always_hit = unit.definition ~= nil and units.is_object(unit),
  }
  if weapon and weapon.bonus then combat.add_bonus(side, weapon.bonus) end
  if boon then combat.add_bonus(side, boon.bonus) end
  for index = 1, #active do
    local effect = effect_of(active[index])
    if effect.prepare then effect.prepare(side, active[index], battle) end
    if effect.face then side.minds_foe = true end
  end
  add_auras(battle, side)
  return side
end

---@param battle EmblemBattle
---@param side Side
---@param foe Side
---@return Side faced A copy, if anything might change it.
local function face(battle, side, foe)
  if not side.minds_foe then return side end
  side = table.clone(side)
  side.stats, side.bonus = table.clone(side.stats), table.clone(side.bonus)
  skills.call(side.skills, "face", side, foe)
  hooks.side_prepared:fire(side, foe, battle)
  return side
end

---Two sides as they are against each other. Those given are left as they are.
---@param battle EmblemBattle
---@param attacker Side
---@param defender Side
---@return Side attacker
---@return Side defender
function forecasts.pair(battle, attacker, defender)
  attacker = face(battle, attacker, defender)
  return attacker, face(battle, defender, attacker)
end

---@param battle EmblemBattle
---@param unit Unit
---@param target Unit
---@param slot integer The weapon to attack with.
---@param from? Cell Its own cell by default.
---@return Forecast
function forecasts.of(battle, unit, target, slot, from)
  local attacker = forecasts.side(battle, unit, slot, from or unit.cell, true)
  local defender = forecasts.side(battle, target, target.equipped, target.cell, false)
  if unit.side == target.side then defender.helpless = true end
  attacker, defender = forecasts.pair(battle, attacker, defender)
  local distance = battle:distance(attacker.cell, defender.cell)
  local attack, counter = combat.forecast(attacker, defender, distance)
  return { attacker = attacker, defender = defender, attack = attack, counter = counter, distance = distance }
end

---One side's turn to strike.
---@class Bout
---@field by Side
---@field on Side
---@field numbers Numbers
---@field follow_up boolean

---@param order Bout[]
---@param forecast Forecast
---@param by Side
---@param follow_up boolean
local function add_bout(order, forecast, by, follow_up)
  local numbers = by.attacking and forecast.attack or forecast.counter
  if numbers.strikes == 0 or (follow_up and not numbers.doubles) then return end
  local on = by.attacking and forecast.defender or forecast.attacker
  table.insert(order, { by = by, on = on, numbers = numbers, follow_up = follow_up })
end

---@param forecast Forecast
---@return Bout[]
function forecasts.order(forecast)
  local order, first, second = table.create(4), forecast.attacker, forecast.defender
  if second.strikes_first and forecast.counter.strikes > 0 then
    first, second = second, first
  end
  add_bout(order, forecast, first, false)
  if first.follows_up_early then add_bout(order, forecast, first, true) end
  add_bout(order, forecast, second, false)
  if second.follows_up_early then add_bout(order, forecast, second, true) end
  if not first.follows_up_early then add_bout(order, forecast, first, true) end
  if not second.follows_up_early then add_bout(order, forecast, second, true) end
  return order
end

---The HP that each would be left with if every strike hit, with no crit and no luck with skills.
---@param forecast Forecast
---@return integer attacker
---@return integer defender
function forecasts.remaining(forecast)
  local attacker, defender = forecast.attacker.hp, forecast.defender.hp
  for _, bout in ipairs(forecasts.order(forecast)) do
    if attacker == 0 or defender == 0 then break end
    local damage = bout.numbers.hit > 0 and bout.numbers.damage * bout.numbers.volley or 0
    if bout.by.attacking then
      defender = math.max(0, defender - damage)
    else
      attacker = math.max(0, attacker - damage)
    end
  end
  return attacker, defender
end

return forecasts
