--!optimize 2
-- What the enemy's next phase would cost a unit on a cell, less what its counters would earn.
local duels = require("emblem.lib.bot.duels")
local odds = require("emblem.lib.bot.odds")
local rules = require("emblem.lib.rules").standard
local weights = require("emblem.lib.bot.weights")

-- A unit that is nearly as tempting as another becomes more so with its first wound.
local LURE_MARGIN = 6
-- More than any error of rounding, so that a bound never decides a tie.
local SLACK = 1e-6
local CRIT_MULTIPLIER, DISTRACTED, HEALTH = rules.crit_multiplier, weights.distracted, weights.health
local COUNTER_WORTH = weights.wound_share * weights.counter_share
local between, kill, damages, chances, crits = duels.between, odds.kill, odds.strikes()

local danger = {}

---@param plan Plan
---@param member Member
---@param cell Cell
---@param slot integer The weapon in its hand.
---@param hp number
---@param strikes integer How many of the strikes in `odds` it takes first.
---@param limit number A cost over this is of no interest, and may be given too low, though still over it.
---@return number cost
function danger.at(plan, member, cell, slot, hp, strikes, limit)
  local threats, max_hp, hazards = bit32.band(plan.threats[cell], plan.living), member.max_hp, plan.hazards
  local burn = hazards and hazards[cell] or 0
  if threats + strikes + burn == 0 then return 0 end
  local earned, total, average, heaviest = 0, 0, 0, 0
  for index = 1, strikes do
    heaviest = damages[index]
    total, average = total + heaviest, average + heaviest * chances[index]
  end
  if threats > 0 then
    local avoid, def, known, by_bit = plan.avoids[cell], plan.defs[cell], member.duels[slot], plan.by_bit
    local lure, damage_of, chance_of, crit_of = max_hp - 2 * hp + LURE_MARGIN, damages, chances, crits
    repeat
      local foe = by_bit[bit32.countrz(threats) + 1]
      local duel, alive, is_drawn = known[foe.serial] or between(plan, member, slot, foe), foe.alive, lure >= foe.lure
      local chance = math.clamp(duel.foe_aim - avoid, 0, 100) * alive * (is_drawn and 0.01 or 0.01 * DISTRACTED)
      local blow = (duel.foe_power - def) * duel.foe_multiplier
      if blow > 0 and chance > 0 then
        local crit = duel.foe_crit
        for _ = 1, duel.foe_strikes do
          strikes, total, average = strikes + 1, total + blow, average + blow * chance
          damage_of[strikes], chance_of[strikes], crit_of[strikes] = blow, chance, crit
        end
        heaviest = math.max(heaviest, blow)
      end
      burn = burn + duel.foe_poison * chance
      if is_drawn and duel.always_answers then
        if duel.post ~= foe.cell then between(plan, member, slot, foe) end
        earned = earned + math.min(foe.hp, duel.damage * duel.strikes) * duel.chance * alive * foe.worth / foe.max_hp
      end
      threats = bit32.band(threats, threats - 1)
    until threats == 0
  end
  local left, wounds, caution = math.max(1, hp - burn), math.min(hp, average + burn) / max_hp * HEALTH, plan.caution
  local if_it_lives = wounds * caution - earned * COUNTER_WORTH
  local could_die = total >= left or heaviest * CRIT_MULTIPLIER >= left - average
  if not could_die or if_it_lives > limit + SLACK then return if_it_lives end
  return (kill(strikes, left) * member.life + wounds) * caution - earned * COUNTER_WORTH
end

return danger
