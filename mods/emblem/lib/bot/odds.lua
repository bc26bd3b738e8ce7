-- The chance that a run of strikes kills. One run is built at a time, in lists that are reused for speed.
local rules = require("emblem.lib.rules").standard

local NEGLIGIBLE = 0.0005

-- Scratch space: `clear` comes before every use.
local damages, chances, crits, remaining = {}, {}, {}, {}
local count = 0

local odds = {}

function odds.clear()
  count = 0
end

---@param damage number
---@param chance number Of each strike landing, from 0 to 1.
---@param crit number Of a landed strike being critical.
---@param strikes integer
function odds.add(damage, chance, crit, strikes)
  if damage <= 0 or chance <= 0 then return end
  for _ = 1, strikes do
    count = count + 1
    damages[count], chances[count], crits[count] = damage, chance, crit
  end
end

---@param index integer
---@param hp number
---@param likelihood number Of having come this far.
---@return number
local function kills_from(index, hp, likelihood)
  if hp <= 0 then return likelihood end
  if remaining[index] < hp then return 0 end
  if likelihood < NEGLIGIBLE then return likelihood / 2 end
  local landed = likelihood * chances[index]
  local total = kills_from(index + 1, hp - damages[index], landed)
  return landed < likelihood and total + kills_from(index + 1, hp, likelihood - landed) or total
end

---Ordinary hits are counted exactly. A critical hit counts if it would kill on top of the others' average.
---@param hp number
---@return number chance Of the strikes taking that much.
---@return number average Their damage.
function odds.kill(hp)
  local total, average = 0, 0
  remaining[count + 1] = 0
  for index = count, 1, -1 do
    total, average = total + damages[index], average + damages[index] * chances[index]
    remaining[index] = total
  end
  local survival = total >= hp and 1 - kills_from(1, hp, 1) or 1
  for index = 1, count do
    local crit = crits[index]
    if crit > 0 and average + damages[index] * (rules.crit_multiplier - chances[index]) >= hp then
      survival = survival * (1 - crit * chances[index])
    end
  end
  return 1 - survival, average
end

return odds
