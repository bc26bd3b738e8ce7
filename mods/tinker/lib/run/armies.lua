-- The army: all that a run carries from node to node. It lives in Tinker's store.
local figures = require("tinker.lib.run.figures")
local formations = require("tinker.lib.formations")
local hooks = require("tinker.lib.hooks")
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("tinker.lib.rules")
local squads = require("tinker.lib.squads")
local units = require("tinker.lib.units")

---@class RunStats
---@field floors integer
---@field battles integer
---@field bosses integer
---@field earned integer
---@field spent integer
---@field kills integer
---@field damage integer
---@field artifacts integer
---@field casts table<string, integer>
---@field champion? {type: string, kills: integer} The unit with most kills, living or dead.

---@class Army
---@field squads Squad[]
---@field bench SquadUnit[]
---@field artifacts string[] Not equipped.
---@field goods table<string, integer>
---@field spells string[]
---@field gold integer
---@field mana integer
---@field max_mana integer
---@field floor integer
---@field factions string[] In the order in which they join the war.
---@field recruit_floors integer[]
---@field hires integer
---@field next_id integer
---@field stats RunStats
---@field next_map? NodeMap The next floor, once scouted.
---@field no_rest? boolean The next rest gives nothing.
---@field weak_spot? boolean The next fight has a weakened squad.

local armies = {}

armies.PARTY = "tinker:party"

---@param game Game
---@return Army
function armies.of(game)
  return game:store("tinker") --[[@as Army]]
end

---Whether a party is Tinker's own. An event hides the choices that need an army from any other.
---@param party Party
---@return boolean
function armies.is_behind(party)
  return party.id == armies.PARTY
end

---@param game Game
---@return any difficulty
function armies.difficulty(game)
  return rl.records("tinker:difficulty")[game.setup.difficulty or ""] or rl.get("tinker:difficulty", "tinker:medium")
end

---@param floor integer
---@return any act The last, for any floor past the end.
---@return integer number
---@return integer place The floor's, within the act.
function armies.act_of(floor)
  local act
  for number, id in ipairs(figures.acts) do
    act = rl.get("tinker:act", id)
    if floor <= #act.levels then return act, number, floor end
    floor = floor - #act.levels
  end
  return act, #figures.acts, #act.levels
end

---@return integer
function armies.last_floor()
  return list.sum(figures.acts, function(id)
    return #rl.get("tinker:act", id).levels
  end)
end

---@param army Army
---@return SquadUnit[]
function armies.units(army)
  local found = {}
  for _, squad in ipairs(army.squads) do
    list.extend(found, squad.units)
  end
  return list.extend(found, army.bench)
end

---@param army Army
---@param id integer
---@return SquadUnit? unit
---@return Squad? squad Nil on the bench.
function armies.find(army, id)
  for _, squad in ipairs(army.squads) do
    for _, unit in ipairs(squad.units) do
      if unit.id == id then return unit, squad end
    end
  end
  for _, unit in ipairs(army.bench) do
    if unit.id == id then return unit, nil end
  end
  return nil, nil
end

---@param army Army
---@return string[] artifacts Equipped or not.
function armies.artifacts(army)
  local found = table.clone(army.artifacts)
  for _, squad in ipairs(army.squads) do
    list.extend(found, squad.artifacts)
  end
  return found
end

---@param army Army
---@return Squad[] squads Those that can be deployed.
function armies.ready(army)
  return list.filter(army.squads, squads.leader)
end

---Why the army cannot march on, if it cannot.
---@param party Party
---@return Refusal?
---@return table<string, Plain>?
function armies.check_ready(party)
  local army = armies.of(party.game)
  for _, squad in ipairs(army.squads) do
    if #squad.units > 0 and not squads.leader(squad) then return "tinker:needs_leader", { name = squad.name } end
  end
  return #armies.ready(army) == 0 and "tinker:needs_squad" or nil, nil
end

---A unit that is not yet in the army.
---@param game Game
---@param type string
---@param level integer
---@return SquadUnit
function armies.recruit(game, type, level)
  local army = armies.of(game)
  local unit = units.create(army.next_id, type)
  army.next_id = army.next_id + 1
  units.train(unit, (level - 1) * rules.xp_per_level, game:dice("tinker:growth"))
  unit.hp = unit.max_hp
  return unit
end

---Takes a unit out of its squad, or off the bench.
---@param army Army
---@param unit SquadUnit
function armies.detach(army, unit)
  local _, squad = armies.find(army, unit.id)
  list.remove(squad and squad.units or army.bench, unit)
  if squad and squad.leader == unit.id then squad.leader = nil end
  unit.slot = nil
end

---The first unit of an empty squad leads it.
---@param squad Squad
---@param unit SquadUnit
---@param slot integer
function armies.seat(squad, unit, slot)
  if #squad.units == 0 then squad.leader = unit.id end
  unit.slot = slot
  table.insert(squad.units, unit)
end

---A newcomer joins the smallest squad that has a leader and room, or else the bench.
---@param army Army
---@param unit SquadUnit
function armies.welcome(army, unit)
  local squad = list.best(armies.ready(army), function(option)
    return #option.units < squads.capacity(option) and formations.free_slot(option.units, unit) and -#option.units
      or nil
  end)
  if not squad then return table.insert(army.bench, unit) end
  armies.seat(squad, unit, formations.free_slot(squad.units, unit) --[[@as integer]])
end

---@param army Army
---@param members SquadUnit[] The first leads.
function armies.add_squad(army, members)
  local id = #army.squads + 1
  army.squads[id] = squads.create(id, "tinker:squad_" .. id, members, "tinker:balanced")
end

---@param army Army
---@param mana integer
function armies.restore_mana(army, mana)
  army.mana = math.min(army.max_mana, army.mana + mana)
end

---@param dice Dice
---@return integer[]
local function recruit_floors(dice)
  local chosen, before = {}, 0
  for _, id in ipairs(figures.acts) do
    local act = rl.get("tinker:act", id)
    local floors = dice:shuffled(list.map(act.levels, function(_, place)
      return before + place
    end))
    before = before + #act.levels
    if act.recruits_on_last_floor and list.remove(floors, before) then table.insert(floors, 1, before) end
    list.extend(chosen, { table.unpack(floors, 1, dice:roll(1, 2)) })
  end
  return chosen
end

---Fills the store with a run's first army.
---@param game Game
function armies.muster(game)
  local army, start, dice = armies.of(game), figures.start, game:dice("tinker:muster")
  army.squads, army.bench, army.artifacts, army.goods = {}, {}, {}, {}
  army.gold, army.mana, army.max_mana = start.gold, start.mana, start.mana
  army.floor, army.hires, army.next_id, army.recruit_floors = 1, 0, 1, recruit_floors(dice)
  army.stats =
    { floors = 0, battles = 0, bosses = 0, earned = 0, spent = 0, kills = 0, damage = 0, artifacts = 0, casts = {} }
  army.factions = dice:shuffled(list.map(rl.list("tinker:faction"), function(faction)
    return faction.id
  end))
  army.spells = list.map(start.spells, function(pool)
    return dice:pick(pool)
  end)
  for _ = 1, start.squads do
    local members = {}
    for place = 1, start.units do
      local pool = place == 1 and start.leaders or start.followers[(place - 2) % #start.followers + 1]
      members[place] = armies.recruit(game, dice:pick(pool) --[[@as string]], 1)
    end
    armies.add_squad(army, members)
  end
  hooks.mustered:fire(game, army)
end

return armies
