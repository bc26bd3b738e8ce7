-- A squad, and the figures that follow from its units, artifacts and statuses.
local attacks = require("tinker.lib.attacks")
local formations = require("tinker.lib.formations")
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("tinker.lib.rules")
local units = require("tinker.lib.units")

---@class UnitStats
---@field attack string
---@field magical boolean
---@field damage integer
---@field range integer 0 if it does not strike.
---@field resistance integer
---@field magic_resistance integer
---@field hit integer
---@field crit integer
---@field dodge integer
---@field cover integer What its squadmates give it.
---@field row integer
---@field column integer
---@field mask integer The cells that it fills.
---@field pattern integer The cells of a magic attack.

---@class Squad: Fighter, Afflictable
---@field name string A locale key.
---@field units SquadUnit[] The living.
---@field leader? integer The id of one of them.
---@field portrait? string A sprite, in place of its leader's.
---@field artifacts string[]
---@field mask integer From here to `stunned`, set by `derive`.
---@field speed integer
---@field range integer
---@field guard integer
---@field slowed integer
---@field stunned boolean
---@field fallen SquadUnit[] From here on, only in a battle.
---@field moves integer Movement points left.
---@field morale integer
---@field moved? boolean
---@field attacked? boolean
---@field done? boolean
---@field hidden? boolean
---@field faction? string
---@field boss? string
---@field cooldown? integer
---@field fired? integer How often its leader's ability has.

local floor, max, min = math.floor, math.max, math.min

local PATTERNS = {}
for _, type in ipairs(rl.list("tinker:unit")) do
  local cells = table.concat(type.pattern)
  PATTERNS[type.id] = 0
  for slot = 1, #cells do
    if cells:sub(slot, slot) == "x" then PATTERNS[type.id] = PATTERNS[type.id] + bit32.lshift(1, slot - 1) end
  end
end

local BONUSES = { "str", "dex", "mag", "arm", "wpn", "move", "range", "magic_resistance", "damage_percent", "guard" }
local NONE = {}
for _, name in ipairs(BONUSES) do
  NONE[name] = 0
end

local squads = {}

---@param total table<string, any>
---@param bonus? table<string, integer>
local function add(total, bonus)
  if not bonus then return end
  for _, name in ipairs(BONUSES) do
    total[name] = total[name] + (bonus[name] or 0)
  end
end

---@param unit SquadUnit
---@param bonus? table<string, any> Its squad's.
---@return UnitStats
function squads.stats(unit, bonus)
  bonus = bonus or NONE
  local type, gains = units.type(unit), unit.gains
  local base, magical = type.attributes, attacks:get(type.attack).magical or false
  local str, dex = max(0, base.str + (gains.str or 0) + bonus.str), max(0, base.dex + (gains.dex or 0) + bonus.dex)
  local mag, arm = max(0, base.mag + (gains.mag or 0) + bonus.mag), max(0, base.arm + (gains.arm or 0) + bonus.arm)
  local damage = magical and rules.magic_factor * mag or floor(str / 2) + 2 * (base.wpn + (gains.wpn or 0) + bonus.wpn)
  local row, column = formations.position(unit.slot or 1)
  return {
    attack = type.attack,
    magical = magical,
    damage = floor(damage * (unit.might or 100) * (100 + bonus.damage_percent) / 10000),
    range = bonus.disarmed and not magical and 0 or max(1, type.range + bonus.range),
    resistance = floor(str / 4) + floor(3 * arm / 2),
    magic_resistance = 5 + floor(mag / 2) + bonus.magic_resistance,
    hit = min(100, 80 + 2 * dex),
    crit = min(50, floor(dex / 2)),
    dodge = min(30, floor(dex / 3)),
    cover = 0,
    row = row,
    column = column,
    mask = formations.footprint(unit, unit.slot or 1) or 0,
    pattern = PATTERNS[unit.type],
  }
end

---@param members SquadUnit[]
---@param giver SquadUnit
local function give_cover(members, giver)
  local type, from = units.type(giver), giver.stats
  if type.cover == 0 then return end
  for _, unit in ipairs(members) do
    local to = unit.stats
    local shares_column = to.column < from.column + type.width and from.column < to.column + units.type(unit).width
    if shares_column and to.row > from.row and to.row <= from.row + type.cover_rows then
      to.cover = min(100, to.cover + type.cover)
    end
  end
end

---Works out a squad's figures. Call it whenever its units, artifacts or statuses change.
---@param squad Squad
---@return Squad squad
function squads.derive(squad)
  local bonus = table.clone(NONE)
  squad.slowed, squad.stunned = 0, false
  for _, id in ipairs(squad.artifacts) do
    add(bonus, rl.get("tinker:artifact", id).bonus)
  end
  for _, status in ipairs(squad.statuses or {}) do
    local record = rl.get("tinker:status", status.id)
    add(bonus, record.bonus)
    bonus.disarmed = bonus.disarmed or record.disarms
    squad.slowed, squad.stunned = squad.slowed + record.slows, squad.stunned or record.stuns
  end
  local mask, range, speed = 0, 0, nil
  for _, unit in ipairs(squad.units) do
    unit.stats = squads.stats(unit, bonus)
    mask, range = bit32.bor(mask, unit.stats.mask), max(range, unit.stats.range)
    speed = min(speed or math.huge, units.type(unit).move)
  end
  for _, unit in ipairs(squad.units) do
    give_cover(squad.units, unit)
  end
  squad.mask, squad.range, squad.speed, squad.guard = mask, range, max(1, (speed or 0) + bonus.move), bonus.guard
  return squad
end

---A squad of fresh units, led by the first. Any game can field one in the battle scene.
---@param id integer
---@param name string A locale key.
---@param members SquadUnit[]
---@param formation string
---@return Squad
function squads.create(id, name, members, formation)
  local placed = formations.arrange(members, formation)
  local squad = { id = id, name = name, units = placed, leader = placed[1] and placed[1].id, artifacts = {} }
  return squad
end

---@param squad Squad
---@return SquadUnit?
function squads.leader(squad)
  for _, unit in ipairs(squad.units) do
    if unit.id == squad.leader then return unit end
  end
  return nil
end

---Who stands for a squad on screen: its leader, or else whoever is left.
---@param squad Squad
---@return SquadUnit
function squads.face(squad)
  return squads.leader(squad) or squad.units[1] or squad.fallen[1]
end

---@param squad Squad
---@return string sprite
function squads.portrait(squad)
  return squad.portrait or units.portrait(squads.face(squad).type)
end

---@param squad Squad
---@return integer
function squads.capacity(squad)
  local leader = squads.leader(squad)
  return leader and units.capacity(leader) or rules.base_capacity
end

---@param squad Squad
---@return integer hp
---@return integer max Of its living units.
function squads.health(squad)
  local hp, most = 0, 0
  for _, unit in ipairs(squad.units) do
    hp, most = hp + unit.hp, most + unit.max_hp
  end
  return hp, most
end

---A rough measure of worth in a fight, for comparing armies.
---@param members SquadUnit[]
---@return integer
function squads.power(members)
  return floor(list.sum(members, function(unit)
    local stats = squads.stats(unit)
    return math.sqrt(stats.damage * (1 + stats.range / 4) * (unit.hp + stats.resistance))
  end))
end

return squads
