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
  local avoid, def, max_hp, near, known = plan.avoids[cell], plan.defs[cell], member.max_hp, member.near, member.duels
  local lure, earned, poison = max_hp - 2 * hp + LURE_MARGIN, 0, 0
  for index = 1, #near do
    local foe = near[index]
    local alive = foe.alive
    if foe.threat[cell] and alive > 0.005 then
      local against = known[foe.serial]
      local duel = against and against[slot] or duels.between(plan, member, slot, foe)
      local taken, is_drawn = duel.taken, lure >= foe.lure
      local chance = math.clamp(taken.aim - avoid, 0, 100) / 100 * alive * (is_drawn and 1 or DISTRACTED)
      local blow, crit = (taken.power - def) * taken.multiplier, taken.crit
      for _ = 1, blow > 0 and chance > 0 and taken.strikes or 0 do
        strikes = strikes + 1
        damages[strikes], chances[strikes], crits[strikes] = blow, chance, crit
      end
      poison = poison + taken.poison * chance
      if is_drawn and duel.always_answers then
        local dealt, post = duel.dealt, foe.cell
        local damage = math.max(0, dealt.power - plan.defs[post]) * dealt.multiplier * dealt.strikes
        local lands = math.clamp(dealt.aim - plan.avoids[post], 0, 100) / 100
        earned = earned + math.min(foe.hp, damage) * lands / foe.max_hp * foe.worth * alive
      end
    end
  end
  local burn, death, damage = (plan.advice.hazards[cell] or 0) + poison, 0, 0
  if strikes > 0 then
    death, damage = kill(strikes, math.max(1, hp - burn))
  end
  local loss = death * member.life + math.min(hp, damage + burn) / max_hp * HEALTH
  return loss * plan.aims.caution - earned * COUNTER_WORTH
end

return danger
