-- How the AI weighs an attack. The more competent it is, the more the forecast counts beside a target's looks.
local combat = require("tinker.lib.combat")
local field = require("tinker.lib.battle.field")
local rules = require("tinker.lib.rules")
local squads = require("tinker.lib.squads")
local units = require("tinker.lib.units")

local judgement = {}

---@param battle TinkerBattle
---@return number insight 0 on Easy, 1 on Medium and 2 on Hard.
function judgement.insight(battle)
  return math.max(0, battle.data.force.competence - rules.ai.blind_at) / 20
end

---@param target Squad
---@return number
local function appeal(target)
  local hp, max = squads.health(target)
  local roles = 0
  for _, unit in ipairs(target.units) do
    roles = roles + rules.ai.roles[units.type(unit).role]
  end
  return 100 + rules.ai.wounded * (1 - hp / max) + roles / #target.units
end

---@param battle TinkerBattle
---@param me Squad
---@param target Squad
---@param distance integer
---@param insight number
---@return number? worth Nil if no blow would land, so that the squad closes in instead.
local function worth(battle, me, target, distance, insight)
  local dealt = combat.volley(me, target, distance, field.guard(battle.data.map, target, target.cell))
  local damage, kills = combat.toll(target, dealt)
  if damage == 0 then return nil end
  local taken = combat.toll(me, combat.volley(target, me, distance, me.guard, dealt))
  return insight * (damage + insight * (rules.ai.kill * kills - taken / 2) + distance) / 2
end

---For each foe, the attack from where the squad stands and the best from anywhere else.
---@param battle TinkerBattle
---@param me Squad
---@return Attack[]
function judgement.attacks(battle, me)
  local found, map, insight = {}, battle.data.map, judgement.insight(battle)
  if me.attacked then return found end
  local reach, costs = nil, {}
  for _, foe in ipairs(battle:foes(me)) do
    if field.distance(map, me.cell, foe.cell) <= me.moves + me.range then
      if not reach then
        reach, costs = field.reach(battle, me)
      end
      local worths, base, best, best_score = {}, appeal(foe), nil, -math.huge
      local command = { type = "attack", squad = me.id, target = foe.id }
      for _, cell in ipairs(reach) do
        local distance = field.distance(map, cell, foe.cell)
        if distance <= me.range then
          if worths[distance] == nil then worths[distance] = worth(battle, me, foe, distance, insight) or false end
          local score = worths[distance]
            and base + worths[distance] + insight * field.guard(map, me, cell) / 10 - costs[cell] / 4
          if score and cell == me.cell then
            found[#found + 1] = { from = cell, target = foe, command = command, score = score }
          elseif score and score > best_score then
            best, best_score = cell, score
          end
        end
      end
      if best then found[#found + 1] = { from = best, target = foe, command = command, score = best_score } end
    end
  end
  return found
end

return judgement
