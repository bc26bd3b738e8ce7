-- What the enemy's next phase would cost a unit on a cell, less what its counters would earn.
local duels = require("emblem.lib.bot.duels")
local odds = require("emblem.lib.bot.odds")
local weights = require("emblem.lib.bot.weights")

-- A unit that is nearly as tempting as another becomes more so with its first wound.
local LURE_MARGIN = 6

local danger = {}

---Enemies go for whoever has lost the most HP and has the least left.
---@param unit Unit
---@param hp number
---@return number
function danger.lure(unit, hp)
  return unit.max_hp - 2 * hp
end

---Adds the strikes to those already in `odds`, which the caller has cleared.
---@param plan Plan
---@param member Member
---@param cell Cell
---@param slot integer The weapon in its hand.
---@param hp number
---@return number cost
function danger.on_top(plan, member, cell, slot, hp)
  local unit, ground, earned, poison = member.unit, plan.ground[cell], 0, 0
  local lure, known, avoid, def = danger.lure(unit, hp) + LURE_MARGIN, member.duels, ground.avoid, ground.def
  for _, foe in ipairs(member.near) do
    if foe.threat[cell] and foe.alive > 0.005 then
      local duel = known[foe.serial * duels.SLOTS + slot] or duels.between(plan, member, slot, foe)
      local taken, is_drawn = duel.taken, lure >= foe.lure
      local chance = math.clamp(taken.aim - avoid, 0, 100) / 100 * foe.alive * (is_drawn and 1 or weights.distracted)
      odds.add((taken.power - def) * taken.multiplier, chance, taken.crit, taken.strikes)
      poison = poison + taken.poison * chance
      if is_drawn and duel.always_answers then
        local damage, lands = duels.against(duel.dealt, plan.ground[foe.cell])
        local wound = math.min(foe.unit.hp, damage * duel.dealt.strikes) * lands / foe.unit.max_hp
        earned = earned + wound * foe.worth * foe.alive
      end
    end
  end
  local burn = plan.advice.hazards[cell] or 0
  local death, damage = odds.kill(math.max(1, hp - burn - poison))
  local loss = death * member.life + math.min(hp, damage + burn + poison) / unit.max_hp * weights.health
  return loss * plan.aims.caution - earned * weights.wound_share * weights.counter_share
end

---@param plan Plan
---@param member Member
---@param cell Cell
---@param slot integer
---@param hp number
---@return number cost
function danger.at(plan, member, cell, slot, hp)
  odds.clear()
  return danger.on_top(plan, member, cell, slot, hp)
end

return danger
