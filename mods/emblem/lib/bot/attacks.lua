--!optimize 2
-- Weighs a unit's attacks, counting on those that the rest of the party has planned.
local danger = require("emblem.lib.bot.danger")
local duels = require("emblem.lib.bot.duels")
local experience = require("emblem.lib.experience")
local odds = require("emblem.lib.bot.odds")
local places = require("emblem.lib.bot.places")
local weights = require("emblem.lib.bot.weights")

local kill, danger_at, between, around = odds.kill, danger.at, duels.between, places.around
local damages, chances, crits = odds.strikes()

-- A foe with less chance than this to live is not feared.
local DOOMED = 0.005

-- Only a cache, by the lead in levels: the worth of the XP for a combat, and of what a kill adds.
local lessons = {}

local attacks = {}

---Adds to the run of strikes in `odds`.
---@param count integer How many strikes of the run to keep: 0 starts a new one.
---@param damage number
---@param chance number Of each strike landing, from 0 to 1.
---@param crit number Of a landed strike being critical.
---@param strikes integer
---@return integer count
local function add(count, damage, chance, crit, strikes)
  if damage <= 0 or chance <= 0 then return count end
  for index = count + 1, count + strikes do
    damages[index], chances[index], crits[index] = damage, chance, crit
  end
  return count + strikes
end

---Starts a run of strikes with those planned against a foe.
---@param plan Plan
---@param foe Foe
---@return integer strikes
local function line_up(plan, foe)
  local members, unit, strikes = plan.members, foe.unit, 0
  for index = 1, #members do
    local choice = members[index].choice
    local duel = choice and choice.victim and choice.victim == unit and choice.duel
    if duel then strikes = add(strikes, duel.damage, duel.chance, duel.crit, duel.strikes) end
  end
  return strikes
end

---Works out, from the planned choices, how likely each foe is to live and whom it would go for.
---@param plan Plan
---@param share number Of each foe's chance to live, that is counted.
function attacks.tally(plan, share)
  local foes, members, by_bit, living = plan.foes, plan.members, plan.by_bit, plan.standing
  for index = 1, #foes do
    local foe = foes[index]
    foe.lure, foe.alive, foe.is_attacked, foe.doom, foe.wound = -math.huge, share, false, 0, 0
  end
  for index = 1, #members do
    local member = members[index]
    local choice = member.choice
    if choice then
      -- Enemies go for whoever has lost the most HP and has the least left.
      local threats, lure = bit32.band(plan.threats[choice.cell], plan.standing), member.max_hp - 2 * member.hp
      while threats > 0 do
        local foe = by_bit[bit32.countrz(threats) + 1]
        foe.lure, threats = math.max(foe.lure, lure), bit32.band(threats, threats - 1)
      end
      local victim = choice.victim and plan.profiles[choice.victim.id]
      if victim and not victim.is_attacked then
        victim.is_attacked, victim.doom, victim.wound = true, kill(line_up(plan, victim), victim.hp)
        victim.alive = (1 - victim.doom) * share
        if victim.alive <= DOOMED then living = bit32.band(living, bit32.bnot(victim.bit)) end
      end
    end
  end
  plan.living = living
end

---@param plan Plan
---@param foe Foe
---@return number relief What the others would be spared if it died.
local function menace(plan, foe)
  local members, relief, alive, living = plan.members, 0, foe.alive, plan.living
  for index = 1, #members do
    local member = members[index]
    local choice = member.choice
    if choice and bit32.btest(plan.threats[choice.cell], foe.bit) then
      foe.alive, plan.living = 1, bit32.bor(living, foe.bit)
      local with = danger_at(plan, member, choice.cell, choice.slot, member.hp, 0, math.huge)
      plan.living = plan.living - foe.bit
      relief = relief + math.max(0, with - danger_at(plan, member, choice.cell, choice.slot, member.hp, 0, math.huge))
    end
  end
  foe.alive, plan.living = alive, living
  return relief
end

---XP is worth more to a unit that lags behind.
---@param member Member
---@param foe Foe
---@return number worth Of the XP for a combat,
---@return number worth and of what a kill adds.
local function schooling(member, foe)
  if foe.worth == 0 or foe.unit.worthless then return 0, 0 end
  local lead = member.unit.level - foe.unit.level
  local lesson = lessons[lead]
  if not lesson then
    local fighting = weights.xp * experience.for_combat(lead, false)
    lesson = { fighting, weights.xp * experience.for_combat(lead, true) - fighting }
    lessons[lead] = lesson
  end
  return lesson[1], lesson[2]
end

---@param plan Plan
---@param foe Foe
---@return number worth Of the killing blow, without its XP.
local function bounty(plan, foe)
  local aim, extra = plan.aims, 0
  for index = 1, aim.is_guarding and #aim.goals or 0 do
    if bit32.btest(plan.threats[aim.goals[index]], foe.bit) then extra = weights.foe end
  end
  for index = 1, #aim.recruits do
    if bit32.btest(plan.threats[aim.recruits[index]], foe.bit) then extra = weights.foe / 2 end
  end
  if #plan.foes == 1 and aim.objective.id == "emblem:rout" then extra = extra - aim.mending end
  return foe.worth * (1 - weights.wound_share) + extra + menace(plan, foe)
end

---@param plan Plan
---@param foe Foe
---@param duel Duel
---@param goes_first boolean
---@return number share Of its HP that the attack takes, on top of those planned.
---@return number alive Its chance to outlive the turn.
---@return number answers Its chance to live long enough to counter.
local function outcome(plan, foe, duel, goes_first)
  local hp, planned, volley = foe.hp, foe.is_attacked and line_up(plan, foe) or 0, duel.volley
  local death, wound = kill(add(planned, duel.damage, duel.chance, duel.crit, duel.strikes), hp)
  local early_death = volley and death or 0
  if volley and (volley ~= duel.strikes or (goes_first and planned > 0)) then
    early_death = kill(add(goes_first and 0 or planned, duel.damage, duel.chance, duel.crit, volley), hp)
  end
  return (math.min(hp, wound) - math.min(hp, foe.wound)) / foe.max_hp, 1 - death, 1 - early_death
end

---@param plan Plan
---@param member Member
---@param foe Foe
---@param found Places
---@param best Choice Changed to any attack that is better.
---@param goes_first boolean Nobody will have softened the foe.
function attacks.consider(plan, member, foe, found, best, goes_first)
  local columns, rows, cells, post = plan.columns, plan.rows, found.cells, foe.cell
  local apart = math.abs(columns[cells[1]] - columns[post]) + math.abs(rows[cells[1]] - rows[post])
  if apart > member.budget + member.max or member.max == 0 then return end
  local count, posts, ranges = around(plan, post, member.min, member.max)
  if count == 0 then return end
  local alive_before, answers_at, outlives, arms = foe.alive, foe.answers, 1 - foe.doom, member.arms
  local lesson, kill_lesson = schooling(member, foe)
  local kill_worth, values, kinds, covers = nil, found.values, found.kinds, plan.covers
  for arm = 1, #arms do
    local armament = arms[arm]
    local slot, min, max, duel, gain, alive, answers = armament.slot, armament.min, armament.max, nil, 0, 1, 1
    local tried, tried_range = 0, -1
    for place = 1, count do
      local distance, index = ranges[place], posts[place]
      -- Where the range, the danger and the cover are as at the place before, only a better place is worth weighing.
      local is_no_better = distance == tried_range
        and kinds[index] == kinds[tried]
        and values[index] <= values[tried]
        and covers[cells[index]] == covers[cells[tried]]
      if distance >= min and distance <= max and not is_no_better then
        tried, tried_range = index, distance
        if not duel then
          local share
          duel = between(plan, member, slot, foe)
          share, alive, answers = outcome(plan, foe, duel, goes_first)
          gain = share * foe.worth * weights.wound_share + lesson * plan.caution
          if alive < outlives then
            kill_worth = kill_worth or bounty(plan, foe) + kill_lesson
            gain = gain + (outlives - alive) * kill_worth
          end
        end
        local is_answered = answers_at and distance >= answers_at.min and distance <= answers_at.max
        local cell, strikes = cells[index], 0
        if is_answered then
          local chance = math.clamp(duel.foe_aim - plan.avoids[cell], 0, 100) / 100 * answers
          strikes =
            add(0, (duel.foe_power - plan.defs[cell]) * duel.foe_multiplier, chance, duel.foe_crit, duel.foe_strikes)
        end
        foe.alive = math.min(alive, alive_before)
        local value = values[index] + gain
        value = value - danger_at(plan, member, cell, slot, member.hp, strikes, value - best.value)
        foe.alive = alive_before
        if value > best.value and gain ~= 0 then
          best.value, best.cell, best.slot, best.victim, best.duel = value, cell, slot, foe.unit, duel
          best.is_answered, best.should_kill, best.action = is_answered, alive < 0.5 and alive_before >= 0.5, false
        end
      end
    end
  end
end

return attacks
