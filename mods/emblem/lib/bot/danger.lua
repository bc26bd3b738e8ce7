-- What the enemy's next phase would cost a unit on a cell, less what its counters would earn.
local duels = require("emblem.lib.bot.duels")
local odds = require("emblem.lib.bot.odds")
local weights = require("emblem.lib.bot.weights")

-- A unit that is nearly as tempting as another becomes more so with its first wound.
local LURE_MARGIN = 6
local DISTRACTED, HEALTH, COUNTER_WORTH =
  weights.distracted, weights.health, weights.wound_share * weights.counter_share
local kill, damages, chances, crits = odds.kill, odds.strikes()

local danger = {}

---@param plan Plan
---@param member Member
---@param cell Cell
---@param slot integer The weapon in its hand.
---@param hp number
---@param strikes integer How many of the strikes in `odds` it takes first.
---@return number cost
function danger.at(plan, member, cell, slot, hp, strikes)
  local threats, max_hp, earned, burn =
    bit32.band(plan.threats[cell], plan.living), member.max_hp, 0, plan.hazards[cell] or 0
  if threats > 0 then
    local avoid, def, known, by_bit = plan.avoids[cell], plan.defs[cell], member.duels[slot], plan.by_bit
    local lure = max_hp - 2 * hp + LURE_MARGIN
    repeat
      local foe = by_bit[bit32.countrz(threats) + 1]
      local duel, alive, is_drawn = known[foe.serial], foe.alive, lure >= foe.lure
      if not duel or duel.post ~= foe.cell then duel = duels.between(plan, member, slot, foe) end
      local chance = math.clamp(duel.foe_aim - avoid, 0, 100) * alive * (is_drawn and 0.01 or 0.01 * DISTRACTED)
      local blow = (duel.foe_power - def) * duel.foe_multiplier
      for _ = 1, blow > 0 and chance > 0 and duel.foe_strikes or 0 do
        strikes = strikes + 1
        damages[strikes], chances[strikes], crits[strikes] = blow, chance, duel.foe_crit
      end
      burn = burn + duel.foe_poison * chance
      if is_drawn and duel.always_answers then
        earned = earned + math.min(foe.hp, duel.damage * duel.strikes) * duel.chance * alive * foe.worth / foe.max_hp
      end
      threats = bit32.band(threats, threats - 1)
    until threats == 0
  end
  local death, damage = 0, 0
  if strikes > 0 then
    death, damage = kill(strikes, math.max(1, hp - burn))
  end
  local loss = death * member.life + math.min(hp, damage + burn) / max_hp * HEALTH
  return loss * plan.caution - earned * COUNTER_WORTH
end

return danger
