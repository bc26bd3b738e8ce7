-- Weighs a unit's attacks, counting on those that the rest of the party has planned.
local danger = require("emblem.lib.bot.danger")
local duels = require("emblem.lib.bot.duels")
local experience = require("emblem.lib.experience")
local odds = require("emblem.lib.bot.odds")
local weights = require("emblem.lib.bot.weights")

local attacks = {}

---Starts a run of strikes with those planned against a foe.
---@param plan Plan
---@param foe Foe
local function line_up(plan, foe)
  odds.clear()
  for _, member in ipairs(plan.members) do
    local choice = member.choice
    if choice and choice.victim == foe.unit and choice.blow then
      local damage, chance = duels.against(choice.blow, plan.ground[foe.cell])
      odds.add(damage, chance, choice.blow.crit, choice.blow.strikes)
    end
  end
end

---Works out, from the planned choices, how likely each foe is to live and whom it would go for.
---@param plan Plan
---@param foes Foe[]
function attacks.tally(plan, foes)
  for _, foe in ipairs(foes) do
    local lure, is_attacked = -math.huge, false
    for _, member in ipairs(plan.members) do
      local choice = member.choice
      if choice then
        if choice.victim == foe.unit then is_attacked = true end
        if foe.threat[choice.cell] then lure = math.max(lure, danger.lure(member.unit, member.unit.hp)) end
      end
    end
    foe.lure, foe.alive = lure, 1
    if is_attacked then
      line_up(plan, foe)
      foe.alive = 1 - odds.kill(foe.unit.hp)
    end
  end
end

---@param plan Plan
---@param foe Foe
---@return number relief What the others would be spared if it died.
local function menace(plan, foe)
  local relief, alive = 0, foe.alive
  for _, member in ipairs(plan.members) do
    local choice = member.choice
    if choice and foe.threat[choice.cell] then
      foe.alive = 1
      local with = danger.at(plan, member, choice.cell, choice.slot, member.unit.hp)
      foe.alive = 0
      relief = relief + math.max(0, with - danger.at(plan, member, choice.cell, choice.slot, member.unit.hp))
    end
  end
  foe.alive = alive
  return relief
end

---@param member Member
---@param foe Foe
---@param kills boolean
---@return number worth Of the XP, which is more for a unit that lags behind.
local function schooling(member, foe, kills)
  if foe.unit.worthless or foe.worth == 0 then return 0 end
  return weights.xp * experience.for_combat(member.unit.level - foe.unit.level, kills)
end

---@param plan Plan
---@param member Member
---@param foe Foe
---@return number worth Of the killing blow.
local function bounty(plan, member, foe)
  local aim = plan.aims
  local lesson = schooling(member, foe, true) - schooling(member, foe, false)
  if #plan.foes == 1 and aim.objective.id == "emblem:rout" then lesson = lesson - aim.mending end
  local guard = 0
  for _, cell in ipairs(aim.is_guarding and aim.goals or {}) do
    if foe.threat[cell] then guard = weights.foe end
  end
  for _, cell in ipairs(aim.recruits) do
    if foe.threat[cell] then guard = weights.foe / 2 end
  end
  return foe.worth * (1 - weights.wound_share) + lesson + guard + menace(plan, foe)
end

---@param plan Plan
---@param foe Foe
---@param duel Duel
---@param kill_worth number
---@param goes_first boolean
---@return number gain
---@return number alive The foe's chance to outlive the turn.
---@return number answers Its chance to live long enough to counter.
local function outcome(plan, foe, duel, kill_worth, goes_first)
  local blow, hp = duel.dealt, foe.unit.hp
  local damage, chance = duels.against(blow, plan.ground[foe.cell])
  line_up(plan, foe)
  local kill_before, wound_before = odds.kill(hp)
  odds.add(damage, chance, blow.crit, blow.strikes)
  local kill, wound = odds.kill(hp)
  local share = (math.min(hp, wound) - math.min(hp, wound_before)) / foe.unit.max_hp
  local gain = share * foe.worth * weights.wound_share + (kill - kill_before) * kill_worth

  if goes_first then
    odds.clear()
  else
    line_up(plan, foe)
  end
  odds.add(damage, chance, blow.crit, blow.volley)
  return gain, 1 - kill, duel.ambushed and 1 or 1 - odds.kill(hp)
end

---@param plan Plan
---@param member Member
---@param foe Foe
---@param places Places
---@param best Choice Changed to any attack that is better.
---@param goes_first boolean Nobody will have softened the foe.
function attacks.consider(plan, member, foe, places, best, goes_first)
  local columns, rows, alive_before = plan.columns, plan.rows, foe.alive
  local column, row, kill_worth = columns[foe.cell], rows[foe.cell], nil
  for _, armament in ipairs(member.arms) do
    local slot, duel, gain, alive, answers = armament.slot, nil, 0, 1, 1
    for index, cell in ipairs(places.cells) do
      local distance = math.abs(columns[cell] - column) + math.abs(rows[cell] - row)
      if distance >= armament.min and distance <= armament.max then
        if not duel then
          duel, kill_worth = duels.between(plan, member, slot, foe), kill_worth or bounty(plan, member, foe)
          gain, alive, answers = outcome(plan, foe, duel, kill_worth, goes_first)
          gain = gain + schooling(member, foe, false) * plan.aims.caution
        end
        local is_answered = foe.answers ~= nil and distance >= foe.answers.min and distance <= foe.answers.max
        odds.clear()
        if is_answered then
          local damage, chance = duels.against(duel.taken, plan.ground[cell])
          odds.add(damage, chance * answers, duel.taken.crit, duel.taken.strikes)
        end
        foe.alive = math.min(alive, alive_before)
        local value = places.values[index] + gain - danger.on_top(plan, member, cell, slot, member.unit.hp)
        foe.alive = alive_before
        if value > best.value and gain ~= 0 then
          best.value, best.cell, best.slot, best.victim, best.blow = value, cell, slot, foe.unit, duel.dealt
          best.is_answered, best.should_kill = is_answered, alive < 0.5 and alive_before >= 0.5
          best.action = { type = "attack", target = foe.unit.id, weapon = slot }
        end
      end
    end
  end
end

return attacks
