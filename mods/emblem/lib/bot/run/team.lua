--!optimize 2
-- The roster as the bot sees it between battles: who will fight, and what a change to one of them is worth.
-- Worth is in points: one hundredth of an average fighter's rating.
local bonuses = require("emblem.lib.run.bonuses")
local generation = require("emblem.lib.generation")
local list = require("core.lib.list")
local rating = require("emblem.lib.bot.run.rating")
local recruits = require("emblem.lib.recruits")
local rl = require("riftloom")
local state = require("emblem.lib.run.state")
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")

---@class Team
---@field game Game
---@field run EmblemRun
---@field yardstick Yardstick
---@field sheets table<integer, Sheet> By unit id.
---@field fighters Unit[] Those who would be deployed, the best first.
---@field is_fighter table<table, boolean>
---@field seats integer How many can be.
---@field average number The fighters' rating.
---@field errand? Command|false What `equipment` would do next, once it has been asked.

---What lasts from one look at the roster to the next, since most commands change one unit at most.
---@class TeamMemory
---@field seniority number
---@field yardstick Yardstick
---@field sheets table<integer, Sheet>
---@field serials table<string, integer>

local LEADER_IMPORTANCE = 1.5
local HEALER_NEED = 1.4
local MARKS = 2 ^ 40 - 87

local team = {}

---@param unit Unit
---@return boolean
function team.is_healer(unit)
  return list.contains(units.class(unit).weapons, "emblem:staff")
end

---A number that changes with whatever a rating depends on, short of a coincidence.
---@param unit Unit
---@param serials table<string, integer> A number for each id that has been met.
---@return number
local function mark_of(unit, serials)
  local gains, carried, worn = unit.gains, unit.weapons, unit.accessories
  local grown = gains.hp + gains.str + gains.mag + gains.skl + gains.spd + gains.def + gains.res + gains.lck
  local mark = ((grown + (gains.mov or 0)) * 64 + unit.level) * 8 + (unit.skills and #unit.skills or 0)
  for slot = 1, #carried do
    local forged = carried[slot].forged
    local steps = forged and (forged.might or 0) + (forged.crit or 0) + (forged.hit or 0) + (forged.weight or 0) or 0
    mark = (mark * 1009 + serials[carried[slot].id] * 16 + steps) % MARKS
  end
  for slot = 1, #worn do
    mark = (mark * 1009 + serials[worn[slot].id]) % MARKS
  end
  return mark
end

---@return TeamMemory
function team.new_memory()
  local count = 0
  local function number(serials, id)
    count = count + 1
    serials[id] = count
    return count
  end
  return {
    seniority = 0,
    yardstick = rating.yardstick(0),
    sheets = {},
    serials = setmetatable({}, { __index = number }),
  }
end

---@param game Game
---@param memory TeamMemory
---@return Team
function team.of(game, memory)
  local run, region, sheets = state.of(game), state.act(game).region, memory.sheets
  local seniority = rl.get("emblem:region", region).levels[2] + run.act
  if seniority ~= memory.seniority then
    memory.seniority, memory.yardstick = seniority, rating.yardstick(seniority)
  end
  local yardstick, ranks = memory.yardstick, table.create(#run.roster)
  local fighters = table.create(#run.roster) ---@type any[]
  for index, unit in ipairs(run.roster) do
    local sheet, mark = sheets[unit.id], mark_of(unit, memory.serials)
    if not (sheet and sheet.mark == mark and sheet.foe == yardstick) then
      sheet = rating.sheet(unit, yardstick, sheet)
      sheets[unit.id], sheet.mark, sheet.changed, sheet.equipped = sheet, mark, {}, {}
    end
    -- A lord has more to grow into, and someone with a staff must come.
    local rank = units.is_leader(unit) and math.huge or sheet.rating * (units.class(unit).lord and HEALER_NEED or 1)
    local place = index
    while place > 1 and ranks[place - 1] < rank do
      ranks[place], fighters[place], place = ranks[place - 1], fighters[place - 1], place - 1
    end
    ranks[place], fighters[place] = rank, unit
  end
  local _, seats = generation.deploy_limits(game, region, bonuses.total(game, "deploy"))
  local total, is_fighter = 0, {}
  for index = #fighters, 1, -1 do
    if index > seats then
      fighters[index] = nil
    else
      total, is_fighter[fighters[index]] = total + sheets[fighters[index].id].rating, true
    end
  end
  return {
    game = game,
    run = run,
    yardstick = yardstick,
    sheets = sheets,
    fighters = fighters,
    is_fighter = is_fighter,
    seats = seats,
    average = total / #fighters,
  }
end

---@param side Team
---@param unit Unit
---@param after number Its rating.
---@return number points
local function points(side, unit, after)
  local before = side.sheets[unit.id].rating
  -- Halfway between favouring the strong and favouring the weak.
  return 100 * (after - before) / math.sqrt(before * side.average) * (units.is_leader(unit) and LEADER_IMPORTANCE or 1)
end

---@param side Team
---@param unit Unit
---@param name string Tells the change from any other.
---@param change fun(copy: Unit, name: string) It may change the copy's lists, but not the goods in them.
---@return number points What the change would gain, or lose.
function team.gain(side, unit, name, change)
  if not side.is_fighter[unit] then return 0 end
  local changed = side.sheets[unit.id].changed --[[@as table]]
  if changed[name] then return points(side, unit, changed[name]) end
  local copy = table.clone(unit)
  copy.weapons, copy.items, copy.accessories =
    table.clone(unit.weapons), table.clone(unit.items), table.clone(unit.accessories)
  copy.gains, copy.skills = table.clone(unit.gains), unit.skills and table.clone(unit.skills)
  change(copy, name)
  changed[name] = rating.of(copy, side.yardstick)
  return points(side, unit, changed[name])
end

---@param side Team
---@param unit Unit
---@param bag "weapons"|"accessories"
---@param slot integer
---@param carried? Carried
---@return number rating
local function rating_with(side, unit, bag, slot, carried)
  if bag == "weapons" then
    local old, new = weapons.at(unit, slot), carried and weapons.of(carried)
    if not (old and old.staff or new and new.staff) then
      return rating.rearmed(side.sheets[unit.id], slot, new and weapons.can_wield(unit, new) and new or nil)
    end
  end
  local copy, goods = table.clone(unit), table.clone(unit[bag])
  if carried then
    goods[slot] = carried
  else
    table.remove(goods, slot)
  end
  copy[bag] = goods
  return rating.of(copy, side.yardstick)
end

---@param side Team
---@param unit Unit
---@param bag "weapons"|"accessories"
---@param slot integer One of the bag's, or the first free one.
---@param carried? Carried Nil to have nothing there.
---@return number points What having that in the slot would gain, or lose.
function team.gain_with(side, unit, bag, slot, carried)
  if not side.is_fighter[unit] then return 0 end
  if carried and carried.forged then return points(side, unit, rating_with(side, unit, bag, slot, carried)) end
  local changed = side.sheets[unit.id].equipped --[[@as table]]
  local name = carried and carried.id or bag
  local by_slot = changed[name] or {}
  changed[name], by_slot[slot] = by_slot, by_slot[slot] or rating_with(side, unit, bag, slot, carried)
  return points(side, unit, by_slot[slot])
end

---@param side Team
---@param unit Unit One who is not in the roster.
---@return number points
function team.welcome(side, unit)
  local worth, weakest = rating.of(unit, side.yardstick), side.fighters[#side.fighters]
  if team.is_healer(unit) and not list.find(side.fighters, team.is_healer) then worth = worth * HEALER_NEED end
  worth = worth * (units.class(unit).lord and HEALER_NEED or 1) * (1 + recruits.seniority(unit) / 200)
  local displaced = #side.run.roster > side.seats and side.sheets[weakest.id].rating or 0
  return 100 * math.max(worth - displaced, worth / 10) / side.average
end

---@param side Team
---@return number share Of the fighters' HP that is missing, the leader's counting twice.
function team.wounds(side)
  local missing = list.sum(side.fighters, function(unit)
    return (1 - unit.hp / unit.max_hp) * (units.is_leader(unit) and 2 or 1)
  end)
  return missing / (#side.fighters + 1)
end

return team
