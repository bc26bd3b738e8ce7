--!optimize 2
-- The chance that a run of strikes kills. One run is built at a time, in lists that are reused for speed.
local CRIT_MULTIPLIER = require("emblem.lib.rules").standard.crit_multiplier

local NEGLIGIBLE = 0.0005

-- Scratch space: the strikes, the damage that is left from each on, and the branches that are yet to be followed.
-- The hottest loops take them into locals first, which Luau reads in fewer instructions than upvalues.
local damages, chances, crits, remaining = {}, {}, {}, {}
local next_strikes, healths, likelihoods = {}, {}, {}

local odds = {}

---The lists that hold the run, for the caller to fill from 1 on.
---@return number[] damages
---@return number[] chances
---@return number[] crits
function odds.strikes()
  return damages, chances, crits
end

---Follows each way that the strikes can hit and miss, as far as it could still kill.
---@param count integer
---@param hp number No more than all of them take. That holds for each branch too, so it is tested only at a miss.
---@return number chance
local function kills_by_hits(count, hp)
  local total, index, likelihood, waiting = 0, 1, 1, 0
  local damage_of, chance_of, left_from = damages, chances, remaining
  while true do
    while hp > 0 and index <= count and likelihood >= NEGLIGIBLE do
      local landed, following = likelihood * chance_of[index], index + 1
      if landed < likelihood and left_from[following] >= hp then
        waiting = waiting + 1
        next_strikes[waiting], healths[waiting], likelihoods[waiting] = following, hp, likelihood - landed
      end
      hp, likelihood, index = hp - damage_of[index], landed, following
    end
    total = total + (hp <= 0 and likelihood or likelihood / 2)
    if waiting == 0 then return total end
    index, hp, likelihood = next_strikes[waiting], healths[waiting], likelihoods[waiting]
    waiting = waiting - 1
  end
end

---Ordinary hits are counted exactly. A critical hit counts if it would kill on top of the others' average.
---@param count integer
---@param hp number
---@return number chance Of the strikes taking that much.
---@return number average Their damage.
function odds.kill(count, hp)
  if count == 1 then
    local damage, chance = damages[1], chances[1]
    return damage >= hp and chance or damage * CRIT_MULTIPLIER >= hp and chance * crits[1] or 0, damage * chance
  end
  local total, average, heaviest, damage_of, chance_of, left_from = 0, 0, 0, damages, chances, remaining
  left_from[count + 1] = 0
  for index = count, 1, -1 do
    local damage = damage_of[index]
    total, average, heaviest = total + damage, average + damage * chance_of[index], math.max(heaviest, damage)
    left_from[index] = total
  end
  local survival, margin = total >= hp and 1 - kills_by_hits(count, hp) or 1, hp - average
  for index = 1, heaviest * CRIT_MULTIPLIER >= margin and count or 0 do
    local crit = crits[index]
    if crit > 0 then
      local chance = chance_of[index]
      if damage_of[index] * (CRIT_MULTIPLIER - chance) >= margin then survival = survival * (1 - crit * chance) end
    end
  end
  return 1 - survival, average
end

return odds
