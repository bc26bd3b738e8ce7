--!optimize 2
-- The chance that a run of strikes kills. One run is built at a time, in lists that are reused for speed.
local CRIT_MULTIPLIER = require("emblem.lib.rules").standard.crit_multiplier

local NEGLIGIBLE = 0.0005

-- Scratch space: the strikes, the damage that is left from each on, and the branches that are yet to be followed.
local damages, chances, crits, remaining = {}, {}, {}, {}
local next_strikes, healths, likelihoods = {}, {}, {}

local odds = {}

---The lists that `add` fills, for a loop too hot to call it.
---@return number[] damages
---@return number[] chances
---@return number[] crits
function odds.strikes()
  return damages, chances, crits
end

---@param count integer How many strikes of the run to keep: 0 starts a new one.
---@param damage number
---@param chance number Of each strike landing, from 0 to 1.
---@param crit number Of a landed strike being critical.
---@param strikes integer
---@return integer count
function odds.add(count, damage, chance, crit, strikes)
  if damage <= 0 or chance <= 0 then return count end
  for index = count + 1, count + strikes do
    damages[index], chances[index], crits[index] = damage, chance, crit
  end
  return count + strikes
end

---Follows each way that the strikes can hit and miss, as far as it could still kill.
---@param hp number
---@return number chance
local function kills_by_hits(hp)
  local total, index, likelihood, waiting = 0, 1, 1, 0
  while true do
    if hp > 0 and remaining[index] >= hp and likelihood >= NEGLIGIBLE then
      local landed = likelihood * chances[index]
      if landed < likelihood and remaining[index + 1] >= hp then
        waiting = waiting + 1
        next_strikes[waiting], healths[waiting], likelihoods[waiting] = index + 1, hp, likelihood - landed
      end
      hp, likelihood, index = hp - damages[index], landed, index + 1
    else
      total = total + (hp <= 0 and likelihood or remaining[index] >= hp and likelihood / 2 or 0)
      if waiting == 0 then return total end
      index, hp, likelihood = next_strikes[waiting], healths[waiting], likelihoods[waiting]
      waiting = waiting - 1
    end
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
  local total, average, heaviest = 0, 0, 0
  remaining[count + 1] = 0
  for index = count, 1, -1 do
    local damage = damages[index]
    total, average, heaviest = total + damage, average + damage * chances[index], math.max(heaviest, damage)
    remaining[index] = total
  end
  local survival, margin = total >= hp and 1 - kills_by_hits(hp) or 1, hp - average
  for index = 1, heaviest * CRIT_MULTIPLIER >= margin and count or 0 do
    local crit = crits[index]
    if crit > 0 and damages[index] * (CRIT_MULTIPLIER - chances[index]) >= margin then
      survival = survival * (1 - crit * chances[index])
    end
  end
  return 1 - survival, average
end

return odds
