--!optimize 2
-- A unit stores ids, rolls and wounds. All else is derived from content here, so it follows a reload.
local classes = require("emblem.lib.classes")
local hooks = require("emblem.lib.hooks")
local list = require("core.lib.list")
local rl = require("riftloom")

---@class Carried
---@field id string
---@field spent? integer Uses gone: in this battle for a weapon, for good for an item.
---@field forged? table<string, integer> Steps of forging, by figure.

---Lasting improvements, as from blessings and upgrades.
---@class Perks
---@field stats? table<string, integer>
---@field growths? table<string, integer>

---What applies to the whole party for one battle.
---@class Boon
---@field stats? table<string, integer>
---@field bonus? table<string, integer> Flat modifiers in combat.
---@field no_lord_skills? boolean

---@class Unit: Fighter, Afflictable
---@field definition? string An `emblem:unit`. A generated soldier has only a `class`.
---@field class? string In place of its definition's.
---@field name? string A locale key, in place of its definition's or class's.
---@field title? string A locale key that wraps its `{name}` on screen.
---@field tint? Color In place of its side's colour.
---@field level integer
---@field xp integer
---@field growths table<string, integer>
---@field gains table<string, integer> From level-ups, boosters and perks.
---@field edge? integer The difficulty's bonus to its stats.
---@field hp integer
---@field max_hp integer The maximum that `hp` was last fitted to.
---@field weapons Carried[]
---@field equipped integer An index into `weapons`.
---@field issued? string A fingerprint of the level and weapons that its definition gave it.
---@field items Carried[]
---@field accessories Carried[]
---@field boon? Boon
---@field recruited? boolean It joined the party in this battle.
---@field skills? string[] Learned, besides those of its class and definition.
---@field boss? boolean
---@field tactic? string
---@field worthless? string A locale key that says why fighting it earns nothing.
---@field post? Cell Where it entered the battle.
---@field moved? boolean
---@field acted? boolean
---@field steps? integer Movement spent in this phase.
---@field rests? integer Successive phases begun on healing terrain.
---@field memory? table<string, Plain> What its skills remember in this battle, by skill id.

local NO_DEFINITION = { skills = {}, weapons = {}, items = {}, level = 1, stats = false }
local BLANK = { hp = 0, str = 0, mag = 0, skl = 0, spd = 0, def = 0, res = 0, lck = 0, mov = 0 }
-- What it holds is always overwritten before it is read.
local scratch = table.clone(BLANK)

local GROWING = classes.GROWING
local CLASSES, DEFINITIONS = rl.records("emblem:class"), rl.records("emblem:unit")
local ACCESSORIES, STATUSES = rl.records("emblem:accessory"), rl.records("emblem:status")
local stats_hook, altered_hook = hooks.stats, hooks.stats:within("emblem:altered")

---@type table<string, Stats>
local BASES = {}
---The lowest and the highest growth of each of `GROWING`, or false for none.
---@type table<any, (integer[]|false)[]>
local GROWTH_RANGES = {}
for _, class in ipairs(rl.list("emblem:class")) do
  local ranges = classes.growths(class)
  BASES[class.id], GROWTH_RANGES[class] =
    classes.bases(class.id), list.map(GROWING, function(stat)
      return ranges[stat] and { ranges[stat][1], math.max(ranges[stat][1], ranges[stat][2]) } or false
    end)
end

---The stats that each accessory and status changes, which saves looking for the rest.
---@type table<table, string[]>
local CHANGED = {}
for _, record in ipairs(list.extend(table.clone(rl.list("emblem:accessory")), rl.list("emblem:status"))) do
  local changes = record.stats or {}
  CHANGED[changes] = list.filter(classes.STATS, function(stat)
    return changes[stat]
  end)
end

local units = {}

---@param unit Unit
---@return any definition An `emblem:unit`, or an empty stand-in.
function units.definition(unit)
  return unit.definition and DEFINITIONS[unit.definition] or NO_DEFINITION
end

---@param unit Unit
---@return any class
function units.class(unit)
  return CLASSES[unit.class or DEFINITIONS[unit.definition].class]
end

---@param unit Unit
---@return string name A locale key.
function units.name(unit)
  return unit.name or units.definition(unit).name or units.class(unit).name
end

---@param unit Unit
---@return string
function units.sprite(unit)
  return units.definition(unit).sprite or units.class(unit).sprite
end

---@param unit Unit
---@return boolean
function units.is_leader(unit)
  return unit.definition ~= nil and DEFINITIONS[unit.definition].leader or false
end

---@param unit Unit
---@return boolean
function units.is_object(unit)
  return unit.definition ~= nil and DEFINITIONS[unit.definition].object or false
end

---@param unit Unit
---@return boolean
function units.is_boss(unit)
  return unit.boss or unit.definition ~= nil and DEFINITIONS[unit.definition].boss or false
end

---@param stats Stats
---@param changes? table<string, integer>
local function adjust(stats, changes)
  if not changes then return end
  local changed = CHANGED[changes] or classes.STATS
  for index = 1, #changed do
    local stat = changed[index]
    local change = changes[stat]
    if change then stats[stat] = math.max(0, stats[stat] + change) end
  end
end

---@param unit Unit
---@param into? Stats To overwrite, in place of a new table.
---@return Stats
function units.stats(unit, into)
  local stats, definition = into or table.clone(BLANK), unit.definition
  definition = definition and DEFINITIONS[definition] or NO_DEFINITION
  local class = unit.class or definition.class
  local own, gains, edge = definition.stats, unit.gains, unit.edge or 0
  local bases = own or BASES[class]
  stats.hp, stats.mov = bases.hp + gains.hp + 2 * edge, bases.mov + (gains.mov or 0)
  stats.str, stats.mag = bases.str + gains.str + edge, bases.mag + gains.mag + edge
  stats.skl, stats.spd = bases.skl + gains.skl + edge, bases.spd + gains.spd + edge
  stats.def, stats.res = bases.def + gains.def + edge, bases.res + gains.res + edge
  stats.lck = bases.lck + gains.lck + edge
  if own and class ~= definition.class then
    local now, before = BASES[class], BASES[definition.class]
    for _, stat in ipairs(classes.STATS) do
      stats[stat] = stats[stat] + now[stat] - before[stat]
    end
  end
  local worn = unit.accessories
  for index = 1, #worn do
    adjust(stats, ACCESSORIES[worn[index].id].stats)
  end
  local boon, statuses = unit.boon, unit.statuses
  if boon and boon.stats then adjust(stats, boon.stats) end
  if statuses then
    for _, status in ipairs(statuses) do
      adjust(stats, STATUSES[status.id].stats)
    end
  end
  local hook = (statuses or unit.skills) and altered_hook or stats_hook
  hook:fire(stats, unit)
  stats.hp = math.max(1, stats.hp)
  return stats
end
local derive = units.stats

---One stat, which costs less than a table of them all.
---@param unit Unit
---@param stat string
---@return integer
function units.stat(unit, stat)
  return derive(unit, scratch)[stat]
end

---Whether a status with that flag is on it.
---@param unit Unit
---@param flag "stops_moving"|"stops_acting"|"berserk"|"ailment"|"self_cure"
---@return boolean
function units.is_hindered(unit, flag)
  if not unit.statuses then return false end
  for _, status in ipairs(unit.statuses) do
    if STATUSES[status.id][flag] then return true end
  end
  return false
end

---@param unit Unit
---@return boolean
function units.can_move(unit)
  return not (unit.moved or (unit.statuses and units.is_hindered(unit, "stops_moving")))
end

---@param unit Unit
---@return boolean
function units.can_act(unit)
  return not (unit.acted or (unit.statuses and units.is_hindered(unit, "stops_acting")))
end

---@param unit Unit
---@return boolean
function units.is_done(unit)
  if unit.moved and unit.acted then return true end
  if not unit.statuses then return false end
  return not units.can_move(unit) and not units.can_act(unit)
end

---Gives it back its move and its action.
---@param unit Unit
function units.refresh(unit)
  -- Setting a field that a table lacks, even to nil, makes room for it.
  if unit.moved or unit.acted or unit.steps then
    unit.moved, unit.acted, unit.steps = nil, nil, nil
  end
end

---Rolls one level's growths. If none comes up, the highest does.
---@param unit Unit
---@param dice Dice
---@return string[] raised
function units.roll_growths(unit, dice)
  local raised, growths = {}, unit.growths
  for _, stat in ipairs(GROWING) do
    if dice:chance(growths[stat]) then table.insert(raised, stat) end
  end
  if #raised > 0 then return raised end
  return { (list.best(GROWING, function(stat)
    return growths[stat]
  end)) }
end

---Follows a change in its maximum HP. What it gains is also healed.
---@param unit Unit
function units.fit_health(unit)
  local max = derive(unit, scratch).hp
  unit.hp, unit.max_hp = math.min(max, unit.hp + math.max(0, max - unit.max_hp)), max
end

---@param unit Unit
---@param perks? Perks
function units.improve(unit, perks)
  local stats, growths = perks and perks.stats or {}, perks and perks.growths or {}
  for _, stat in ipairs(classes.STATS) do
    if stats[stat] then unit.gains[stat] = (unit.gains[stat] or 0) + stats[stat] end
    if growths[stat] and unit.growths[stat] then unit.growths[stat] = unit.growths[stat] + growths[stat] end
  end
  units.fit_health(unit)
end

---Raises stats by 1 each.
---@param unit Unit
---@param raised string[]
function units.raise(unit, raised)
  for _, stat in ipairs(raised) do
    unit.gains[stat] = unit.gains[stat] + 1
  end
  units.fit_health(unit)
end

-- Scratch space, by the place of a stat in `GROWING`.
local rates, rises = table.create(#GROWING, 0), table.create(#GROWING, 0)

---@param values integer[] In the order of `GROWING`.
---@return table<string, integer>
local function by_stat(values)
  -- stylua: ignore
  return {
    hp = values[1], str = values[2], mag = values[3], skl = values[4],
    spd = values[5], def = values[6], res = values[7], lck = values[8],
  }
end

---@param class any
---@param dice Dice
---@param perks? Perks
---@return table<string, integer> growths They are left in `rates` too.
local function roll_rates(class, dice, perks)
  local ranges, more = GROWTH_RANGES[class], perks and perks.growths
  for index = 1, #ranges do
    local range = ranges[index]
    rates[index] = (range and dice:roll(range[1], range[2]) or 0) + (more and more[GROWING[index]] or 0)
  end
  return by_stat(rates)
end

---The level-ups of a new unit's past, at `rates`. They need hundreds of percentages, so six come out of each roll.
---@param dice Dice
---@param levels integer
---@return table<string, integer> gains
local function roll_past(dice, levels)
  local digits, left, surest = 0, 0, 1
  for index = 1, #rates do
    rises[index], surest = 0, rates[index] > rates[surest] and index or surest
  end
  for _ = 1, levels do
    local has_grown = false
    for index = 1, #rates do
      if left == 0 then
        digits, left = dice:roll(0, 100 ^ 6 - 1), 6
      end
      local rest = math.floor(digits / 100)
      if digits - rest * 100 < rates[index] then
        rises[index], has_grown = rises[index] + 1, true
      end
      digits, left = rest, left - 1
    end
    if not has_grown then rises[surest] = rises[surest] + 1 end
  end
  return by_stat(rises)
end

---@param ids string[]
---@return Carried[]
local function carried(ids)
  local goods = {}
  for index = 1, #ids do
    goods[index] = { id = ids[index] }
  end
  return goods
end

-- Only a cache.
local issues = {}

---@param definition any
---@return string
local function issue_of(definition)
  local items = #definition.items > 0 and definition.items or nil
  issues[definition] = issues[definition]
    or rl.fingerprint({ level = definition.level, weapons = definition.weapons, items = items })
  return issues[definition]
end

---@class UnitSpec
---@field side string
---@field definition? string
---@field class? string
---@field level? integer
---@field level_ups? integer How many it has had, if not one for each level past the first.
---@field weapons? string[]
---@field perks? Perks

---Makes a unit at full health, on no map yet.
---@param game Game
---@param spec UnitSpec
---@return Unit
function units.create(game, spec)
  local store, dice = game:store("emblem"), game:dice("emblem:growth")
  store.units_made = (store.units_made or 0) + 1
  local definition = spec.definition and rl.get("emblem:unit", spec.definition) or NO_DEFINITION
  local level = spec.level or definition.level
  local growths = roll_rates(CLASSES[spec.class or definition.class], dice, spec.perks)
  -- With room for more than 16 fields from the start, and the most read first, every unit keeps those in the same
  -- places, where Luau looks first.
  ---@type Unit
  local unit = {
    side = spec.side,
    cell = 0,
    id = store.units_made,
    weapons = carried(spec.weapons or definition.weapons),
    level = level,
    class = spec.class,
    definition = spec.definition,
    hp = 0,
    max_hp = 0,
    accessories = {},
    gains = roll_past(dice, definition.stats and 0 or spec.level_ups or level - 1),
    equipped = 1,
    xp = 0,
    growths = growths,
    items = carried(definition.items),
    issued = spec.definition and not spec.level and issue_of(definition) or nil,
    post = nil,
  }
  if spec.perks then units.improve(unit, { stats = spec.perks.stats }) end
  units.fit_health(unit)
  return unit
end

---Follows an edit to its data. It keeps its share of HP, and never dies of it.
---@param unit Unit
function units.refit(unit)
  local max = derive(unit, scratch).hp
  if max ~= unit.max_hp then
    unit.hp, unit.max_hp = math.max(math.min(unit.hp, 1), math.round(unit.hp * max / unit.max_hp)), max
  end
  -- A player's level and goods are earned; an enemy's are part of its design.
  local definition = units.definition(unit)
  if unit.issued and unit.side ~= "player" and unit.issued ~= issue_of(definition) then
    unit.level, unit.weapons, unit.equipped = definition.level, carried(definition.weapons), 1
    unit.items, unit.issued = carried(definition.items), issue_of(definition)
  end
end

return units
