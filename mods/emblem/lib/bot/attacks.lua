-- Weighs a unit's attacks, counting on those that the rest of the party has planned.
local danger = require("emblem.lib.bot.danger")
local duels = require("emblem.lib.bot.duels")
local experience = require("emblem.lib.experience")
local odds = require("emblem.lib.bot.odds")
local weights = require("emblem.lib.bot.weights")

local add, kill, danger_at = odds.add, odds.kill, danger.at

-- Scratch space: the places from which a foe is in range, and how far off it is.
local posts, ranges = {}, {}

local attacks = {}

---Starts a run of strikes with those planned against a foe.
---@param plan Plan
---@param foe Foe
---@return integer strikes
local function line_up(plan, foe)
  local strikes = 0
  for _, member in ipairs(plan.members) do
    local choice = member.choice
    local blow = choice and choice.victim == foe.unit and choice.blow
    if blow then
      local damage, chance = duels.against(blow, plan, foe.cell)
      strikes = add(strikes, damage, chance, blow.crit, blow.strikes)
    end
  end
  return strikes
end

---Works out, from the planned choices, how likely each foe is to live and whom it would go for.
---@param plan Plan
function attacks.tally(plan)
  local foes = plan.foes
  for _, foe in ipairs(foes) do
    foe.lure, foe.alive, foe.is_attacked, foe.doom, foe.wound = -math.huge, 1, false, 0, 0
  end
  for _, member in ipairs(plan.members) do
    local choice = member.choice
    if choice then
      -- Enemies go for whoever has lost the most HP and has the least left.
      local cell, victim, lure = choice.cell, choice.victim, member.max_hp - 2 * member.hp
      for _, foe in ipairs(member.near) do
        if victim and victim == foe.unit then foe.is_attacked = true end
        if foe.threat[cell] and lure > foe.lure then foe.lure = lure end
      end
    end
  end
  for _, foe in ipairs(foes) do
    if foe.is_attacked then
      foe.doom, foe.wound = kill(line_up(plan, foe), foe.hp)
      foe.alive = 1 - foe.doom
    end
  end
end

---@param plan Plan
---@param foe Foe
---@return number relief What the others would be spared if it died.
local function menace(plan, foe)
  local relief, alive, threat = 0, foe.alive, foe.threat
  for _, member in ipairs(plan.members) do
    local choice = member.choice
    if choice and threat[choice.cell] then
      foe.alive = 1
      local with = danger_at(plan, member, choice.cell, choice.slot, member.hp, 0)
      foe.alive = 0
      relief = relief + math.max(0, with - danger_at(plan, member, choice.cell, choice.slot, member.hp, 0))
    end
  end
  foe.alive = alive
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
  local fighting = weights.xp * experience.for_combat(lead, false)
  return fighting, weights.xp * experience.for_combat(lead, true) - fighting
end

---@param plan Plan
---@param foe Foe
---@return number worth Of the killing blow, without its XP.
local function bounty(plan, foe)
  local aim, extra = plan.aims, 0
  if aim.is_guarding then
    for _, cell in ipairs(aim.goals) do
      if foe.threat[cell] then extra = weights.foe end
    end
  end
  for _, cell in ipairs(aim.recruits) do
    if foe.threat[cell] then extra = weights.foe / 2 end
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
  local blow, hp, planned = duel.dealt, foe.hp, foe.is_attacked and line_up(plan, foe) or 0
  local damage, chance = duels.against(blow, plan, foe.cell)
  local death, wound = kill(add(planned, damage, chance, blow.crit, blow.strikes), hp)
  local early_death = death
  if duel.ambushed then
    early_death = 0
  elseif blow.volley ~= blow.strikes or (goes_first and planned > 0) then
    early_death = kill(add(goes_first and 0 or planned, damage, chance, blow.crit, blow.volley), hp)
  end
  return (math.min(hp, wound) - math.min(hp, foe.wound)) / foe.max_hp, 1 - death, 1 - early_death
end

---@param plan Plan
---@param member Member
---@param foe Foe
---@param places Places
---@return integer count Of `posts` and `ranges`.
local function find_posts(plan, member, foe, places)
  local columns, rows, cells, min, max, count = plan.columns, plan.rows, places.cells, member.min, member.max, 0
  local column, row = columns[foe.cell], rows[foe.cell]
  if math.abs(columns[cells[1]] - column) + math.abs(rows[cells[1]] - row) > member.budget + max then return 0 end
  for index = 1, places.count do
    local cell = cells[index]
    local distance = math.abs(columns[cell] - column) + math.abs(rows[cell] - row)
    if distance <= max and distance >= min then
      count = count + 1
      posts[count], ranges[count] = index, distance
    end
  end
  return count
end

---@param plan Plan
---@param member Member
---@param foe Foe
---@param places Places
---@param best Choice Changed to any attack that is better.
---@param goes_first boolean Nobody will have softened the foe.
function attacks.consider(plan, member, foe, places, best, goes_first)
  local count = find_posts(plan, member, foe, places)
  if count == 0 then return end
  local alive_before, answers_at, cells = foe.alive, foe.answers, places.cells
  local outlives = 1 - foe.doom
  local lesson, kill_lesson = schooling(member, foe)
  local kill_worth = nil
  for _, armament in ipairs(member.arms) do
    local slot, duel, gain, alive, answers = armament.slot, nil, 0, 1, 1
    for post = 1, count do
      local index, distance = posts[post], ranges[post]
      if distance >= armament.min and distance <= armament.max then
        if not duel then
          local share
          duel = duels.between(plan, member, slot, foe)
          share, alive, answers = outcome(plan, foe, duel, goes_first)
          gain = share * foe.worth * weights.wound_share + lesson * plan.aims.caution
          if alive < outlives then
            kill_worth = kill_worth or bounty(plan, foe) + kill_lesson
            gain = gain + (outlives - alive) * kill_worth
          end
        end
        local is_answered = answers_at and distance >= answers_at.min and distance <= answers_at.max
        local cell, strikes, taken = cells[index], 0, duel.taken
        if is_answered then
          local damage, chance = duels.against(taken, plan, cell)
          strikes = add(0, damage, chance * answers, taken.crit, taken.strikes)
        end
        foe.alive = math.min(alive, alive_before)
        local value = places.values[index] + gain - danger_at(plan, member, cell, slot, member.hp, strikes)
        foe.alive = alive_before
        if value > best.value and gain ~= 0 then
          best.value, best.cell, best.slot, best.victim, best.blow = value, cell, slot, foe.unit, duel.dealt
          best.is_answered, best.should_kill, best.action = is_answered, alive < 0.5 and alive_before >= 0.5, false
        end
      end
    end
  end
end

return attacks
