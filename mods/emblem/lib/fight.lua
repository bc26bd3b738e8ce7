--!optimize 2
-- Plays a forecast out with dice. Each strike rolls to hit, then to crit, then the striker's skills, then the target's.
local ailments = require("emblem.lib.ailments")
local combat = require("emblem.lib.combat")
local experience = require("emblem.lib.experience")
local forecasts = require("emblem.lib.forecasts")
local hooks = require("emblem.lib.hooks")
local mind = require("core.lib.mind")
local rl = require("riftloom")
local rules = require("emblem.lib.rules").standard
local skills = require("emblem.lib.skills")
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")

---@class Fight
---@field battle EmblemBattle
---@field dice Dice
---@field ended? boolean Set it to stop the combat after this strike.
---@field cancelled table<Side, boolean> Sides that have lost their follow-up.
---@field landed table<Side, boolean> Sides that have hit.

---@class Volley
---@field battle EmblemBattle
---@field by Side
---@field strikes integer
---@field damage integer

---@class Strike
---@field battle EmblemBattle
---@field fight Fight
---@field by Side
---@field on Side
---@field numbers Numbers
---@field damage integer
---@field crit boolean
---@field lethal? boolean It kills, whatever the damage.
---@field drains? boolean The striker heals by the damage dealt.
---@field extra integer[] Further strikes, as percentages of the damage. They trigger none of the striker's skills.

local call_skills, react, may_react = skills.call, mind.react, mind.may_react

local fight = {}

---@param current Fight
---@param bout Bout
---@return boolean
local function goes_on(current, bout)
  return not current.ended and bout.by.unit.hp > 0 and bout.on.unit.hp > 0
end

---@param battle EmblemBattle
---@param bout Bout
---@param strike? Strike Nil for a miss.
local function report(battle, bout, strike)
  if not battle.game:is_watched() then return end
  local by, target, weapon = bout.by.unit, bout.on.unit, bout.by.weapon
  local is_thrown = bout.numbers.magical or battle:distance(by.cell, target.cell) > 1
  battle:report(target, {
    type = "emblem:struck",
    striker = by.id,
    striker_name = battle:sees(by.cell) and units.name(by) or "emblem:unseen_foe",
    projectile = is_thrown and (weapon.projectile or rl.get("emblem:weapon_type", weapon.type).projectile) or nil,
    weapon = weapon.id,
    damage = strike and strike.damage,
    crit = strike and strike.crit,
    hp = target.hp,
    max_hp = target.max_hp,
  })
end

---@param strike Strike
local function defend(strike)
  local target = strike.on
  if strike.damage > 0 then call_skills(target.skills, "on_struck", strike) end
  if target.armour then strike.damage = combat.through_armour(target, strike.damage) end
  if strike.lethal then strike.damage = math.max(strike.damage, target.unit.hp) end
  if strike.damage >= target.unit.hp then call_skills(target.skills, "on_lethal", strike) end
end

---@param current Fight
---@param bout Bout
---@param damage integer
---@param is_extra? boolean
local function strike_once(current, bout, damage, is_extra)
  local battle, dice, by, target = current.battle, current.dice, bout.by.unit, bout.on.unit
  if not dice:chance(bout.numbers.hit) then return report(battle, bout, nil) end
  local crit = dice:chance(bout.numbers.crit)
  ---@type Strike
  local strike = {
    battle = battle,
    fight = current,
    by = bout.by,
    on = bout.on,
    numbers = bout.numbers,
    damage = crit and damage * rules.crit_multiplier or damage,
    crit = crit,
    extra = {},
  }
  if not is_extra then call_skills(bout.by.skills, "on_hit", strike) end
  defend(strike)
  hooks.striking:fire(strike)

  local dealt = math.min(strike.damage, target.hp)
  target.hp = target.hp - dealt
  current.landed[bout.by] = true
  report(battle, bout, strike)
  if dealt > 0 and target.statuses then ailments.jolt(battle, target) end
  if strike.drains then battle:heal(by, dealt) end
  if may_react(battle, by, "on_hit") then react(battle, by, "on_hit", { target = target, amount = dealt }) end
  if dealt > 0 and may_react(battle, target, "on_damaged") then
    react(battle, target, "on_damaged", { source = by, amount = dealt, strike = strike })
  end
  if target.hp == 0 then battle:kill(target, { killer = by, weapon = bout.by.weapon, slain = bout.numbers.slays }) end
  for index = 1, #strike.extra do
    if goes_on(current, bout) then strike_once(current, bout, math.floor(damage * strike.extra[index] / 100), true) end
  end
end

---@param current Fight
---@param bout Bout
local function play(current, bout)
  ---@type Volley
  local volley = { battle = current.battle, by = bout.by, strikes = bout.numbers.volley, damage = bout.numbers.force }
  call_skills(bout.by.skills, "on_attack", volley)
  for _ = 1, volley.strikes do
    if goes_on(current, bout) then strike_once(current, bout, volley.damage) end
  end
end

---@param current Fight
---@param side Side
---@param foe Side
local function poison(current, side, foe)
  if side.weapon and side.weapon.poison > 0 and current.landed[side] and side.unit.hp > 0 and foe.unit.hp > 0 then
    current.battle:hurt(foe.unit, side.weapon.poison, "emblem:poison")
  end
end

---@param battle EmblemBattle
---@param unit Unit
---@param target Unit
---@param slot integer The weapon to attack with, which stays in hand.
function fight.resolve(battle, unit, target, slot)
  unit.equipped, unit.rests = slot, nil
  local forecast = forecasts.of(battle, unit, target, slot)
  ---@type Fight
  local current = { battle = battle, dice = battle.game:dice("emblem:combat"), cancelled = {}, landed = {} }
  for _, bout in ipairs(forecasts.order(forecast)) do
    if goes_on(current, bout) and not (bout.follow_up and current.cancelled[bout.by]) then
      if not bout.follow_up then weapons.spend(bout.by.unit, bout.by.unit.equipped) end
      play(current, bout)
    end
  end
  poison(current, forecast.attacker, forecast.defender)
  poison(current, forecast.defender, forecast.attacker)
  experience.award(battle, unit, target)
  experience.award(battle, target, unit)
end

return fight
