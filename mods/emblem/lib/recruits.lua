-- Makes units for the player's party.
local classes = require("emblem.lib.classes")
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("emblem.lib.rules")
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")

local LEVELS_BEFORE_PROMOTION = rules.standard.promotion_level - 1

local recruits = {}

---Its level counted across its promotion, as if that had come as early as it could.
---@param unit Unit
---@return integer
function recruits.seniority(unit)
  return unit.level + (classes.is_promoted(units.class(unit)) and LEVELS_BEFORE_PROMOTION or 0)
end

---A name that the run has not used, while there are any.
---@param game Game
---@return string name A locale key.
local function next_name(game)
  local store, names = game:store("emblem"), {}
  for _, record in ipairs(rl.list("emblem:names")) do
    list.extend(names, record.names)
  end
  store.last_name = (store.last_name or game:dice("emblem:recruits"):roll(1, #names)) % #names + 1
  return names[store.last_name]
end

---@param class any
---@param seniority integer
---@return string[] weapons One of its first type that has any, and a staff if it can use one.
local function kit(class, seniority)
  local tier, staves = weapons.tier_for(seniority), rules.armoury.staves
  local staff = rl.get("emblem:weapon", staves[math.min(tier, #staves)])
  local found = { weapons.plain(class.weapons[1], tier) or weapons.plain(class.weapons[#class.weapons], tier) }
  if list.contains(class.weapons, staff.type) then found[#found + 1] = staff.id end
  return found
end

---@param ids string[]
---@param tiers integer
---@return string[] weapons One that would become the same as an earlier one stays as it is.
local function upgraded(ids, tiers)
  local found = {}
  for index, id in ipairs(ids) do
    local better = weapons.upgraded(id, tiers)
    found[index] = list.contains(found, better) and id or better
  end
  return found
end

---@param game Game
---@param spec {definition: string?, class: string?, seniority: integer?, perks: Perks?}
---@return Unit
function recruits.create(game, spec)
  local definition = spec.definition and rl.get("emblem:unit", spec.definition)
  local class = rl.get("emblem:class", spec.class or definition.class)
  local earlier = classes.is_promoted(class) and LEVELS_BEFORE_PROMOTION or 0
  local seniority = spec.seniority or (definition and definition.level or 1) + earlier
  local level = math.clamp(seniority - earlier, 1, rules.standard.level_cap)
  local arms = definition and upgraded(definition.weapons, spec.seniority and weapons.tier_for(seniority) - 1 or 0)
  local unit = units.create(game, {
    side = "player",
    definition = spec.definition,
    class = spec.class,
    level = level,
    level_ups = level - 1 + earlier,
    weapons = arms or kit(class, seniority),
    perks = spec.perks,
  })
  if not (definition and definition.name) then unit.name = next_name(game) end
  return unit
end

---@param roster Unit[]
---@return integer seniority Of the best lord.
function recruits.lords_seniority(roster)
  local _, best = list.best(roster, function(unit)
    return units.class(unit).lord and recruits.seniority(unit) or nil
  end)
  return best or 1
end

---A region's recruits in random order, those of classes that the roster lacks first.
---@param game Game
---@param region string
---@param roster Unit[]
---@return string[] classes
local function wanted(game, region, roster)
  local owned, new, known = {}, {}, {}
  for _, unit in ipairs(roster) do
    owned[units.class(unit).id] = true
  end
  for _, class in ipairs(game:dice("emblem:recruits"):shuffled(rl.get("emblem:region", region).recruits)) do
    table.insert(owned[class] and known or new, class)
  end
  return list.extend(new, known)
end

---Recruits of different classes to choose from, as senior as the best lord.
---@param game Game
---@param region string
---@param roster Unit[]
---@param count integer
---@param perks? Perks
---@return Unit[]
function recruits.offer(game, region, roster, count, perks)
  return list.map(wanted(game, region, roster), function(class, index)
    if index > count then return nil end
    return recruits.create(game, { class = class, seniority = recruits.lords_seniority(roster), perks = perks })
  end)
end

---One recruit, as senior as the best lord or a level behind.
---@param game Game
---@param region string
---@param roster Unit[]
---@param perks? Perks
---@return Unit? recruit Nil if the region has none.
function recruits.roll(game, region, roster, perks)
  local class = wanted(game, region, roster)[1]
  local seniority = recruits.lords_seniority(roster) - game:dice("emblem:recruits"):roll(0, 1)
  return class and recruits.create(game, { class = class, seniority = seniority, perks = perks })
end

return recruits
