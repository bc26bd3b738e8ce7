-- Rolls an enemy force. A force is plain, so a map can keep it and show it before the fight.
local attacks = require("tinker.lib.attacks")
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("tinker.lib.rules")
local squads = require("tinker.lib.squads")
local units = require("tinker.lib.units")

---@class Lineup
---@field faction string
---@field formation string
---@field types string[] The first leads.
---@field boss? string

---@class Force
---@field encounter string
---@field level integer
---@field biome string
---@field strength integer Percent of hit points and damage.
---@field competence integer
---@field modifiers string[]
---@field squads Lineup[]
---@field reserves Lineup[] Kept off the map until a script calls them.
---@field boss? string
---@field rolled_by? string The fingerprint of what its boss's record asked for.
---@field cap? integer The most squads that may meet it.

---@class ForceOrder
---@field faction string
---@field tier? string "common" by default.
---@field level integer
---@field biome string
---@field squads? integer Before the difficulty's offset. A boss has its own.
---@field difficulty? string "tinker:medium" by default.
---@field modifiers? string[]
---@field best_of? integer Each unit is the dearest of this many draws.
---@field boss? string
---@field second_faction? string Of a boss's second wave.

local forces = {}

rl.check("tinker:encounter", function(encounter)
  for index, type in ipairs(encounter.squads) do
    local known = rl.get("tinker:faction", encounter.faction).squads
    if not known[type] then
      local problem = string.format("`%s` has no squad `%s`%s", encounter.faction, type, rl.suggest(type, known))
      return problem, "squads." .. index
    end
  end
  return nil
end)

---@param dice Dice
---@param faction string
---@param tier string
---@return any encounter
local function pick_encounter(dice, faction, tier)
  local found = dice:pick(list.filter(rl.list("tinker:encounter"), function(encounter)
    return encounter.faction == faction and encounter.tier == tier
  end))
  return found or error(string.format("the faction `%s` has no %s encounter", faction, tier))
end

---@param dice Dice
---@param pool string[]
---@param best_of integer
---@return string
local function draw(dice, pool, best_of)
  local draws = {}
  for index = 1, best_of do
    draws[index] = dice:pick(pool)
  end
  return (list.best(draws, function(type)
    return rl.get("tinker:unit", type).price or 0
  end)) --[[@as string]]
end

---@param dice Dice
---@param encounter any
---@param count integer
---@param size {min: integer, max: integer}
---@param best_of integer
---@return Lineup[]
local function lineups(dice, encounter, count, size, best_of)
  local faction, found = rl.get("tinker:faction", encounter.faction), {}
  for index = 1, count do
    local kind, types = faction.squads[encounter.squads[(index - 1) % #encounter.squads + 1]], {}
    for place = 1, dice:roll(size.min, math.max(size.min, size.max)) + faction.extra_units do
      types[place] = draw(dice, place == 1 and kind.leaders or kind.followers, best_of)
    end
    found[index] = { faction = faction.id, formation = kind.formation, types = types }
  end
  return found
end

---@param boss any
---@return string
local function fingerprint(boss)
  return rl.fingerprint({ boss.unit, boss.squads, boss.units, boss.escort, boss.modifiers, boss.second_wave })
end

---Tells the designer if its boss would now be given another force.
---@param game Game
---@param force Force
function forces.notice_edits(game, force)
  local boss = force.rolled_by and rl.get("tinker:boss", force.boss --[[@as string]])
  if boss and fingerprint(boss) ~= force.rolled_by then game:notice("tinker:force_edited", { boss = boss.id }, true) end
end

---@param dice Dice
---@param order ForceOrder
---@return Force
function forces.roll(dice, order)
  local difficulty = rl.get("tinker:difficulty", order.difficulty or "tinker:medium")
  local boss, best_of = order.boss and rl.get("tinker:boss", order.boss), order.best_of or 1
  local level = math.min(order.level, #rules.levels)
  local encounter = pick_encounter(dice, order.faction, boss and "boss" or order.tier or "common")
  local size = boss and boss.units or rules.levels[level].units
  local count = (boss and dice:roll(boss.squads.min, boss.squads.max) or order.squads) + difficulty.squads
  local force = {
    encounter = encounter.id,
    level = level,
    biome = order.biome,
    strength = math.floor(rules.levels[level].strength * difficulty.strength / 100),
    competence = difficulty.competence,
    modifiers = rl.copy(boss and boss.modifiers or order.modifiers or {}),
    squads = lineups(dice, encounter, math.max(1, count), size, best_of),
    reserves = {},
    boss = order.boss,
  }
  for _, id in ipairs(force.modifiers) do
    list.extend(force.reserves, lineups(dice, encounter, rl.get("tinker:modifier", id).reserves, size, best_of))
  end
  if not boss then return force end

  force.rolled_by = fingerprint(boss)
  local wave = force.squads
  if boss.second_wave then
    encounter = pick_encounter(dice, order.second_faction or order.faction, "elite")
    wave = lineups(dice, encounter, math.max(1, boss.second_wave + difficulty.squads), size, best_of)
    force.reserves = wave
  end
  wave[#wave] = lineups(dice, encounter, 1, { min = boss.escort + 1, max = boss.escort + 1 }, best_of)[1]
  wave[#wave].types[1], wave[#wave].boss = boss.unit, boss.id
  return force
end

---@param force Force
---@param lineup Lineup
---@param id integer
---@return Squad
function forces.muster(force, lineup, id)
  local faction = rl.get("tinker:faction", lineup.faction)
  local members = list.map(lineup.types, function(type, index)
    local is_caster = attacks:get(rl.get("tinker:unit", type).attack).magical
    local might = math.floor(force.strength * faction.damage * (is_caster and rules.enemy_magic or 100) / 10000)
    return units.create(index, type, math.floor(force.strength * faction.hp / 100), might)
  end)
  local name = lineup.boss and units.type(members[1]).name or faction.name
  local squad = squads.create(id, name, members, lineup.formation)
  squad.faction, squad.boss = faction.id, lineup.boss
  return squad
end

---@param force Force
---@return integer
function forces.power(force)
  return list.sum(list.extend(table.clone(force.squads), force.reserves), function(lineup)
    return squads.power(forces.muster(force, lineup, 0).units)
  end)
end

---@param force Force
---@return any faction
function forces.faction(force)
  return rl.get("tinker:faction", rl.get("tinker:encounter", force.encounter).faction)
end

---@param force Force
---@return string name A locale key.
function forces.name(force)
  return (force.boss and rl.get("tinker:boss", force.boss) or rl.get("tinker:encounter", force.encounter)).name
end

---@param force Force
---@param field string
---@return any value That field of the first of its modifiers that sets it.
function forces.condition(force, field)
  for _, id in ipairs(force.modifiers) do
    local value = rl.get("tinker:modifier", id)[field]
    if value then return value end
  end
  return nil
end

---@param force Force
---@return integer
function forces.cap(force)
  return math.min(force.cap or rules.deploy_cap, forces.condition(force, "cap") or rules.deploy_cap)
end

return forces
