--!optimize 2
-- What the bot knows of each unit. A profile lasts until its unit changes in a way that would change a forecast.
-- Fields are `false` and never absent, since Luau is slow to find that a field is not there. It is also slow to make a
-- table of more than 32.
local effects = require("emblem.lib.effects")
local forecasts = require("emblem.lib.forecasts")
local resolve = require("core.lib.params").resolve
local rl = require("riftloom")
local skills = require("emblem.lib.skills")
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")
local weights = require("emblem.lib.bot.weights")

---@class Profile
---@field unit Unit
---@field condition number
---@field hp integer
---@field max_hp integer
---@field mov integer
---@field move_type string
---@field arms Armament[]
---@field min integer The shortest range of any of its weapons,
---@field max integer and the longest; 0 if it has none.
---@field walk Cell[] The list that its reach is found in.
---@field is_moody boolean Its skills may work otherwise at half HP.
---@field can_run_out boolean It carries something with a limit to its uses.
---@field sides table<integer, Side> By weapon slot.

---@class Staff: Armament
---@field effect StaffEffect
---@field params Params
---@field heals integer|false

---@class Member: Profile
---@field def integer
---@field staves Staff[]
---@field duels table<integer, table<integer, Duel>> By weapon slot, and a foe's serial.
---@field life number What its death would cost.
---@field is_healer boolean It has a healing staff with uses left.
---@field dance any Its skill of that sort.
---@field soothes boolean It heals those beside it as the turn begins.
---@field reach Cell[]|false Its allies' cells included. False if it and these two are out of date:
---@field values number[] of each cell of its reach,
---@field near Foe[] and those that it could strike or be struck by.
---@field budget integer The movement that it has left.
---@field choice Choice|false
---@field draft Choice|false The table that each of its choices is made in.
---@field confirmed integer The `decisions` of the plan when it last had a second look.
---@field made_at integer The `version` of the plan to which its choice is the best answer,
---@field leans boolean unless it goes first and counted on another's attack.
---@field can_act boolean
---@field is_done boolean
---@field fear number In fog: what standing at the edge of the unknown costs it.

---@class Foe: Profile
---@field serial integer Tells it from every other profile of a foe in this battle.
---@field is_boss boolean
---@field is_object boolean
---@field held integer The slot of the weapon in its hand.
---@field answers {min: integer, max: integer}|false The range of its counters.
---@field cell Cell Where it was last seen.
---@field seen integer The turn of that.
---@field is_hidden boolean
---@field worth number
---@field stands Cell[]|false Where it could strike from,
---@field struck Cell[] the cells that it could strike,
---@field bit integer and what it adds to the plan's `threats` for those.
---@field span integer No cell of its threat is further off.
---@field is_attacked boolean As planned,
---@field doom number with this chance of its death,
---@field wound number and this much damage on average.
---@field alive number The chance that it lives, as the choice in hand would have it.
---@field lure number How tempting its best target is, as planned.

local WEAPONS = rl.records("emblem:weapon")
local USUAL_SERIALS, USUAL_REACH = 16, 60

---@type any
local scratch = {}

local profiles = {}

---@param unit Unit
---@param profile Profile
---@return number condition
local function condition_of(unit, profile)
  local carried, statuses, is_moody = unit.weapons, unit.statuses, profile.is_moody
  local condition = unit.level * 8 + #carried
  if unit.side ~= "player" then condition = condition * 8 + unit.equipped end
  for slot = 1, profile.can_run_out and #carried or 0 do
    condition = condition + 4096 * (carried[slot].spent or 0)
  end
  return condition * 16 + (is_moody and unit.hp * 2 <= unit.max_hp and 1 or 0) + (statuses and 2 * #statuses or 0)
end

---@param active any[] Skills.
---@return boolean
local function has_moods(active)
  for index = 1, #active do
    local effect = skills.effect(active[index])
    if effect.prepare or effect.face then return true end
  end
  return false
end

---@param unit Unit
---@return boolean
local function can_run_out(unit)
  for slot = 1, #unit.weapons do
    if WEAPONS[unit.weapons[slot].id].uses then return true end
  end
  return false
end

---@param arms Armament[]
---@return integer min
---@return integer max
local function ranges(arms)
  local min, max = math.huge, 0
  for index = 1, #arms do
    min, max = math.min(min, arms[index].min), math.max(max, arms[index].max)
  end
  return min, max
end

---@param member Member
---@param magic integer
local function add_staves(member, magic)
  for slot = 1, #member.unit.weapons do
    local staff = weapons.ready(member.unit, slot)
    if staff and staff.staff then
      local effect, params = resolve(effects.staves, staff.staff)
      local min, max = weapons.range(member.unit, staff)
      local heals = effect.id == "emblem:heal" and magic + staff.might
      table.insert(
        member.staves,
        { slot = slot, min = min, max = max, effect = effect, params = params, heals = heals }
      )
      if heals then member.is_healer = true end
    end
  end
end

---@param battle EmblemBattle
---@param unit Unit
---@param known? Member
---@return Member
local function new_member(battle, unit, known)
  local class, stats, arms = units.class(unit), units.stats(unit, scratch), forecasts.armaments(battle, unit)
  local active, against, min, max = skills.active(battle, unit), table.create(#unit.weapons), ranges(arms)
  for slot = 1, math.max(1, #unit.weapons) do
    against[slot] = table.create(USUAL_SERIALS)
  end
  ---@type Member
  local member = {
    unit = unit,
    condition = 0,
    hp = 0,
    max_hp = 0,
    mov = stats.mov,
    move_type = class.move_type,
    arms = arms,
    min = min,
    max = max,
    walk = known and known.walk or table.create(USUAL_REACH),
    is_moody = has_moods(active),
    can_run_out = can_run_out(unit),
    sides = {},
    def = stats.def,
    staves = {},
    duels = against,
    life = units.is_leader(unit) and weights.leader_death or class.lord and weights.lord_death or weights.death,
    is_healer = false,
    dance = false,
    soothes = false,
    reach = false,
    values = known and known.values or table.create(USUAL_REACH),
    budget = 0,
    choice = known and known.choice or false,
    draft = known and known.draft or false,
    confirmed = 0,
    made_at = 0,
    leans = false,
    can_act = false,
    is_done = false,
    fear = known and known.fear or 0,
    near = known and known.near or {},
  }
  if #arms < #unit.weapons then add_staves(member, stats.mag) end
  for _, skill in ipairs(active) do
    if skill.script == "emblem:dance" then member.dance = skill end
    if skill.script == "emblem:healing_aura" then member.soothes = true end
  end
  return member
end

---@param battle EmblemBattle
---@param unit Unit
---@param known? Foe
---@return Foe
local function new_foe(battle, unit, known)
  local arms, held = forecasts.armaments(battle, unit), weapons.ready(unit, unit.equipped)
  local min, max = ranges(arms)
  return {
    unit = unit,
    condition = 0,
    hp = 0,
    max_hp = 0,
    mov = units.is_hindered(unit, "stops_moving") and 0 or units.stat(unit, "mov"),
    move_type = units.class(unit).move_type,
    arms = arms,
    min = min,
    max = max,
    walk = known and known.walk or table.create(USUAL_REACH),
    is_moody = has_moods(skills.active(battle, unit)),
    can_run_out = can_run_out(unit),
    sides = {},
    held = unit.equipped,
    serial = 0,
    is_boss = units.is_boss(unit),
    is_object = units.is_object(unit),
    answers = held and not held.staff and held.range or false,
    cell = 0,
    seen = 0,
    is_hidden = false,
    worth = 0,
    stands = false,
    struck = known and known.struck or table.create(2 * USUAL_REACH),
    bit = known and known.bit or 0,
    span = 0,
    is_attacked = false,
    doom = 0,
    wound = 0,
    alive = 1,
    lure = 0,
  }
end

---@param plan Plan
---@param unit Unit
---@return any profile A member or a foe, up to date.
function profiles.of(plan, unit)
  local profile = plan.profiles[unit.id]
  if not profile or profile.unit ~= unit or profile.condition ~= condition_of(unit, profile) then
    local is_ours = unit.side == "player"
    local known = profile and (profile.staves ~= nil) == is_ours and profile or nil
    profile = (is_ours and new_member or new_foe)(plan.battle, unit, known)
    plan.profiles[unit.id], profile.condition = profile, condition_of(unit, profile)
    if not is_ours then
      plan.serials, profile.serial = plan.serials + 1, plan.serials + 1
    end
  end
  profile.hp, profile.max_hp = unit.hp, unit.max_hp
  return profile
end

return profiles
