-- How the skilled bot keeps its army: leaders, even squads, formations, artifacts and goods.
local figures = require("tinker.lib.run.figures")
local formations = require("tinker.lib.formations")
local list = require("core.lib.list")
local rl = require("riftloom")
local squads = require("tinker.lib.squads")
local units = require("tinker.lib.units")

local chores = {}

---@param squad Squad
---@return integer
local function size(squad)
  return #squad.units
end

---@param squad Squad
---@param unit SquadUnit
---@return Command?
local function join(squad, unit)
  local slot = #squad.units < squads.capacity(squad) and formations.free_slot(squad.units, unit)
  return slot and { type = "place", unit = unit.id, squad = squad.id, slot = slot } or nil
end

---@param unit SquadUnit
---@return number
local function fitness_to_lead(unit)
  local ability = units.ability(unit) or {}
  return units.capacity(unit) + (ability.heals and 2.5 or ability.damage and 1.5 or 0)
end

---@param army Army
---@return Command?
local function staffing(army)
  for _, squad in ipairs(army.squads) do
    local leader = squads.leader(squad)
    local best = list.best(squad.units, function(unit)
      return (not leader or units.capacity(unit) >= #squad.units) and fitness_to_lead(unit) or nil
    end)
    if best and (not leader or fitness_to_lead(best) > fitness_to_lead(leader)) then
      return { type = "appoint", unit = best.id }
    end
  end
  for _, unit in ipairs(army.bench) do
    local squad = list.best(army.squads, function(option)
      return join(option, unit) and -#option.units
    end)
    if squad then return join(squad, unit) end
  end
  local largest, smallest =
    list.best(army.squads, size), list.best(army.squads, function(squad)
      return -#squad.units
    end)
  if not (largest and smallest) or #largest.units < #smallest.units + 2 then return nil end
  local last = list.best(largest.units, function(unit)
    return unit.id ~= largest.leader and join(smallest, unit) and unit.id or nil
  end)
  return last and join(smallest, last)
end

---@param army Army
---@return Command?
local function dressing(army)
  for _, squad in ipairs(army.squads) do
    local copies = rl.copy(squad.units)
    local fits = #formations.arrange(copies, "tinker:defensive") == #copies
    for index, unit in ipairs(fits and copies or {}) do
      if unit.slot ~= squad.units[index].slot then
        return { type = "form", squad = squad.id, formation = "tinker:defensive" }
      end
    end
  end
  for _, id in ipairs(army.artifacts) do
    local slows = ((rl.get("tinker:artifact", id).bonus or {}).move or 0) < 0
    local squad = not slows
      and list.best(army.squads, function(option)
        local has_room = #option.artifacts < figures.artifact_slots and not list.contains(option.artifacts, id)
        return has_room and #option.units or nil
      end)
    if squad then return { type = "equip", squad = squad.id, artifact = id } end
  end
  return nil
end

---What one of the goods would restore now, at best.
---@param army Army
---@param goods any
---@return integer amount
---@return integer? squad
function chores.benefit(army, goods)
  if goods.mana then return math.min(goods.mana, army.max_mana - army.mana), nil end
  local function healed(squad)
    return list.sum(squad.units, function(unit)
      return math.min(goods.heals, unit.max_hp - unit.hp)
    end)
  end
  if goods.whole_army then return list.sum(army.squads, healed), nil end
  local squad, amount = list.best(army.squads, healed)
  return amount or 0, squad and squad.id
end

---@param army Army
---@return Command? command The next thing to do in the hub.
function chores.next(army)
  for id in pairs(army.goods) do
    local amount, squad = chores.benefit(army, rl.get("tinker:goods", id))
    if amount > 0 then return { type = "use", goods = id, squad = squad } end
  end
  return staffing(army) or dressing(army)
end

return chores
