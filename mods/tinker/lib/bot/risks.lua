-- What the skilled bot expects to gain and lose, from the forecasts that a player can see.
local combat = require("tinker.lib.combat")
local field = require("tinker.lib.battle.field")

-- In hit points.
local OWN_LIFE, ENEMY_LIFE = 120, 15
-- What it assumes of a squad hidden by fog.
local UNSEEN = { reach = 6, harm = 25, worth = 25 }

local risks = {}

---@param battle TinkerBattle
---@param squad Squad
---@param foe Squad
---@param distance integer
---@return number worth
---@return boolean wipes
function risks.attack(battle, squad, foe, distance)
  if foe.hidden then return UNSEEN.worth - distance, false end
  local dealt = combat.volley(squad, foe, distance, field.guard(battle.data.map, foe, foe.cell))
  local damage, kills = combat.toll(foe, dealt)
  local taken, losses = combat.toll(squad, combat.volley(foe, squad, distance, squad.guard, dealt))
  return damage + ENEMY_LIFE * kills - taken - OWN_LIFE * losses, kills == #foe.units
end

---Makes a function that tells what the enemy could do to a squad on a cell, leaving out one foe if it is given.
---@param battle TinkerBattle
---@param squad Squad
---@param foes Squad[]
---@return fun(cell: Cell, without: Squad?): number
function risks.danger(battle, squad, foes)
  local map, harms, totals = battle.data.map, {}, {}
  local function harm(foe, cell)
    local gap = field.distance(map, cell, foe.cell)
    if foe.hidden then return gap <= UNSEEN.reach and UNSEEN.harm or 0 end
    local distance = math.max(1, gap - math.max(0, foe.speed - foe.slowed))
    if distance > foe.range or foe.stunned then return 0 end
    local key = foe.id * 16 + distance
    if not harms[key] then
      local lost, slain = combat.toll(squad, combat.volley(foe, squad, distance, squad.guard))
      harms[key] = lost + OWN_LIFE * slain
    end
    return harms[key]
  end
  return function(cell, without)
    if not totals[cell] then
      local total = 0
      for _, foe in ipairs(foes) do
        total = total + harm(foe, cell)
      end
      totals[cell] = total
    end
    return (totals[cell] - (without and harm(without, cell) or 0)) * (100 - field.guard(map, squad, cell)) / 100
  end
end

---@param squad Squad
---@param damage integer[]
---@return number
function risks.spell(squad, damage)
  local lost, slain = combat.toll(squad, damage)
  return lost + ENEMY_LIFE * slain
end

return risks
