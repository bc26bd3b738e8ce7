-- An exchange of blows between two derived squads. Nothing here changes them.
local attacks = require("tinker.lib.attacks")
local rules = require("tinker.lib.rules")

---@class SquadBlow
---@field striker integer An index into its squad's units,
---@field target integer and into the other's.
---@field damage integer 0 for a miss.
---@field crit? boolean

local floor, btest = math.floor, bit32.btest

-- Filled on first use, since other mods may add attack types after this file has run.
local aims = {}

local combat = {}

---@param striker UnitStats
---@param defender Squad
---@return integer mask The cells that it strikes.
function combat.aim(striker, defender)
  local aim = aims[striker.attack]
  if not aim then
    aim = attacks:get(striker.attack).aim
    aims[striker.attack] = aim
  end
  return aim(striker, defender)
end

---@param striker UnitStats
---@param target UnitStats
---@param guard integer
---@param is_counter boolean
---@param is_crit boolean
---@return integer
local function damage_of(striker, target, guard, is_counter, is_crit)
  local damage = is_crit and floor(3 * striker.damage / 2) or striker.damage
  if is_counter then damage = floor(damage / 2) end
  damage = damage - (striker.magical and target.magic_resistance or target.resistance)
  damage = floor(damage * (100 - target.cover) * (100 - guard) / 10000)
  return damage > 1 and damage or 1
end

---What one side's blows add up to on each unit of the other. Without dice, each lands and none is critical.
---@param from Squad
---@param to Squad
---@param distance integer
---@param guard integer The percent that terrain and statuses spare `to`.
---@param suffered? integer[] What `from` has just been dealt, if this is its counter.
---@param dice? Dice
---@param blows? SquadBlow[] Gets each blow that is rolled.
---@return integer[] damage
function combat.volley(from, to, distance, guard, suffered, dice, blows)
  local targets, is_counter = to.units, suffered ~= nil
  local dealt = table.create(#targets, 0)
  for index, unit in ipairs(from.units) do
    local striker = unit.stats
    if striker.range >= distance and not (suffered and suffered[index] >= unit.hp) then
      local mask = combat.aim(striker, to)
      for at = 1, #targets do
        local target = targets[at].stats
        if btest(mask, target.mask) then
          local lands, is_crit = true, false
          if dice then
            lands = dice:chance(striker.hit - (is_counter and rules.counter_penalty or 0))
              and not dice:chance(target.dodge)
            is_crit = lands and dice:chance(striker.crit)
          end
          local damage = lands and damage_of(striker, target, guard, is_counter, is_crit) or 0
          dealt[at] = dealt[at] + damage
          if blows then blows[#blows + 1] = { striker = index, target = at, damage = damage, crit = is_crit or nil } end
        end
      end
    end
  end
  return dealt
end

---@param squad Squad
---@param damage integer[]
---@return integer lost Hit points, without overkill.
---@return integer slain
function combat.toll(squad, damage)
  local lost, slain = 0, 0
  for index, unit in ipairs(squad.units) do
    if damage[index] >= unit.hp then
      lost, slain = lost + unit.hp, slain + 1
    else
      lost = lost + damage[index]
    end
  end
  return lost, slain
end

---The cells that a squad's attack covers, whether or not anyone is in them.
---@param from Squad
---@param to Squad
---@param distance integer
---@return integer mask
function combat.cells_struck(from, to, distance)
  local mask = 0
  for _, unit in ipairs(from.units) do
    if unit.stats.range >= distance then mask = bit32.bor(mask, combat.aim(unit.stats, to)) end
  end
  return mask
end

return combat
