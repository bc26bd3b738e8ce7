--!optimize 2
-- Emblem's implementation of core's battle interface, and the further verbs that its own scripts use.
-- Its `open(game, data)` gives a handle.
local actions = require("emblem.lib.actions")
local ailments = require("emblem.lib.ailments")
local amounts = require("core.lib.amounts")
local cells = require("core.lib.cells")
local core_battle = require("core.lib.battle")
local hooks = require("emblem.lib.hooks")
local list = require("core.lib.list")
local looks = require("emblem.lib.looks")
local mind = require("core.lib.mind")
local movement = require("emblem.lib.movement")
local phases = require("emblem.lib.phases")
local reinforcements = require("emblem.lib.reinforcements")
local rl = require("riftloom")
local rules = require("emblem.lib.rules")
local skills = require("emblem.lib.skills")
local tactics = require("emblem.lib.tactics")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")

---@class BattleData: BattlePlan
---@field fallen Unit[] The party's dead.
---@field escaped Unit[]
---@field kills {level: integer, boss: boolean}[] Enemies whose deaths earn a reward.
---@field progress {turn: integer, nearest: integer?}
---@field stores table<string, table>
---@field turns Turns
---@field last_move? {unit: integer, from: Cell, steps: integer?} The move that can be taken back.
---@field offer? integer The unit that is being offered a cure.
---@field checkpoint? BattleData What a rewind goes back to.
---@field level_ups? LevelUp[] Since the player's last order.
---@field levels_gained? integer In this battle.
---@field seized? boolean
---@field conceded? boolean
---@field outcome? "victory"|"defeat"

---@class Death
---@field killer? Unit
---@field weapon? any
---@field slain? boolean The weapon slays its sort of creature.

---Sides are "player" and "enemy". Units of any other side stand still, and only the enemy attacks them.
---@class EmblemBattle: Battle
---@field data BattleData
local Battle = {}

local TACTICS, TERRAIN = rl.records("emblem:tactic"), rl.records("emblem:terrain")
local MOVE_TYPES, DEFINITIONS = rl.records("emblem:move_type"), rl.records("emblem:unit")
local NO_MIND, NOBODY = {}, table.freeze({})
local _, LONGEST_SIGHT = list.best(rl.list("emblem:move_type"), function(move_type)
  return move_type.sight
end)
local HAS_BOSS_TACTIC = list.find(rl.list("emblem:tactic"), function(tactic)
  return tactic.mind.boss
end) ~= nil
local distance = cells.distance
local coordinates, class_of = cells.coordinates, units.class

---@return GridSize
function Battle:size()
  return self.data.map
end

---@return Unit[]
function Battle:fighters()
  return self.data.units
end

---@param id integer
---@return Unit?
function Battle:unit(id)
  local all = self.data.units
  for index = 1, #all do
    local unit = all[index]
    if unit.id == id then return unit end
  end
  return nil
end

---@param cell Cell
---@return Unit?
function Battle:unit_at(cell)
  local all = self.data.units
  for index = 1, #all do
    local unit = all[index]
    if unit.cell == cell then return unit end
  end
  return nil
end

---@param side string
---@return Unit[]
function Battle:side(side)
  local all, found = self.data.units, table.create(8)
  for index = 1, #all do
    local unit = all[index]
    if unit.side == side then table.insert(found, unit) end
  end
  return found
end

---@return boolean
function Battle:is_routed()
  local all = self.data.units
  for index = 1, #all do
    local unit = all[index]
    if unit.side == "enemy" and not (unit.definition and units.is_object(unit)) then return false end
  end
  return true
end

---@return boolean
function Battle:has_boss()
  local all = self.data.units
  for index = 1, #all do
    local unit = all[index]
    if unit.side == "enemy" and (unit.boss or unit.definition and units.is_boss(unit)) then return true end
  end
  return false
end

---@param unit Unit
---@param range integer
---@param cell? Cell Its own by default.
---@return Unit[]
function Battle:allies_within(unit, range, cell)
  local all, map, found = self.data.units, self.data.map, {}
  for index = 1, #all do
    local other = all[index]
    if other.side == unit.side and other ~= unit and distance(map, cell or unit.cell, other.cell) <= range then
      found[#found + 1] = other
    end
  end
  return found
end

---A mod's own part of this battle's state, for changing. Views read `data.stores[mod]`, which may be nil.
---@param mod string
---@return table
function Battle:store(mod)
  self.data.stores[mod] = self.data.stores[mod] or {}
  return self.data.stores[mod]
end

---@param cell Cell
---@return any terrain
function Battle:terrain(cell)
  return TERRAIN[self.data.map.tiles[cell]]
end

---Whether the party can see a cell.
---@param cell Cell
---@return boolean
function Battle:sees(cell)
  local data = self.data
  if not data.fog then return true end
  local columns, rows = coordinates(data.map)
  local all, column, row = data.units, columns[cell], rows[cell]
  for index = 1, #all do
    local unit = all[index]
    local eye = unit.side == "player" and unit.cell
    local steps = eye and math.abs(columns[eye] - column) + math.abs(rows[eye] - row)
    if steps and steps <= LONGEST_SIGHT and steps <= MOVE_TYPES[class_of(unit).move_type].sight then return true end
  end
  return false
end

---Emits an event about a unit, with its id, cell, side and name, unless fog hides it.
---@param unit Unit
---@param event Event
function Battle:report(unit, event)
  if not self.game:is_watched() or (unit.side ~= "player" and not self:sees(unit.cell)) then return end
  event.unit, event.cell, event.side, event.name = unit.id, unit.cell, unit.side, units.name(unit)
  self.game:emit(event)
end

---@param unit Unit
---@return string
function Battle:name(unit)
  return units.name(unit)
end

---@param unit Unit
---@return string
function Battle:portrait(unit)
  return looks.portrait(self, unit)
end

---@param unit Unit
---@return integer hp
---@return integer max
function Battle:health(unit)
  return unit.hp, unit.max_hp
end

---@param unit Unit
---@return Mind
function Battle:mind(unit)
  if unit.statuses and units.is_hindered(unit, "berserk") then return TACTICS[rules.standard.berserk_tactic].mind end
  if unit.side ~= "enemy" then return NO_MIND end
  local definition = unit.definition and DEFINITIONS[unit.definition]
  if definition and definition.object then return NO_MIND end
  local own = definition and not unit.tactic and definition.mind
  return own or TACTICS[unit.tactic or rules.standard.default_tactic].mind
end

---@return Unit[]
function Battle:bosses()
  local all, found = self.data.units, NOBODY
  for index = 1, #all do
    local unit = all[index]
    if (HAS_BOSS_TACTIC or (unit.side == "enemy" and unit.definition)) and self:mind(unit).boss then
      found = found == NOBODY and {} or found
      table.insert(found, unit)
    end
  end
  return found
end

---Whether a unit knows of another and would fight it.
---@param unit Unit
---@param other Unit
---@return boolean
function Battle:is_foe(unit, other)
  local is_hostile = (unit.side == "enemy") ~= (other.side == "enemy")
    or (unit.statuses ~= nil and other ~= unit and units.is_hindered(unit, "berserk"))
  return is_hostile and (unit.side == "enemy" or self:sees(other.cell))
end

---@param unit Unit
---@return Unit[]
function Battle:foes(unit)
  local all, found = self.data.units, {}
  for index = 1, #all do
    local other = all[index]
    if self:is_foe(unit, other) then table.insert(found, other) end
  end
  return found
end

---@param unit Unit
---@param range integer
---@return Unit[]
function Battle:foes_within(unit, range)
  local data, side, is_sober, found = self.data, unit.side, not unit.statuses, table.create(4)
  local all, columns, rows = data.units, coordinates(data.map)
  local column, row = columns[unit.cell], rows[unit.cell]
  for index = 1, #all do
    local other = all[index]
    local is_near = not (is_sober and other.side == side)
      and math.abs(columns[other.cell] - column) + math.abs(rows[other.cell] - row) <= range
    if is_near and (is_sober and side == "enemy" or self:is_foe(unit, other)) then table.insert(found, other) end
  end
  return found
end

---@param a Cell
---@param b Cell
---@return integer
function Battle:distance(a, b)
  return distance(self.data.map, a, b)
end

---@param unit Unit
---@return Cell[]
function Battle:reachable(unit)
  return (movement.reach(self, unit))
end

---@param unit Unit
---@param goals Cell[]
---@return table<Cell, integer>
function Battle:walking_distances(unit, goals)
  local on_foot, landings = movement.distances(self, unit, goals), movement.landings(self, unit)
  if not landings then return on_foot end
  local distances = table.clone(on_foot)
  for cell, landing in pairs(landings) do
    distances[cell] = on_foot[landing]
  end
  return distances
end

---@param who Unit|string
---@param cell Cell
---@return boolean
function Battle:can_stand(who, cell)
  local class = type(who) == "string" and rl.get("emblem:class", rl.get("emblem:unit", who).class)
    or class_of(who --[[@as Unit]])
  local occupant = self:unit_at(cell)
  return (not occupant or occupant == who) and terrain.cost(class.move_type, self.data.map.tiles[cell]) ~= nil
end

---@param unit Unit
---@return Attack[]
function Battle:attacks(unit)
  return tactics.attacks(self, unit)
end

---@param unit Unit
---@param to Cell
---@return Command
function Battle:move_command(unit, to)
  return { type = "move", unit = unit.id, to = to }
end

Battle.check, Battle.apply, Battle.spend = actions.check, actions.apply, actions.spend
Battle.fighter, Battle.fighter_at = Battle.unit, Battle.unit_at
Battle.afflict = ailments.afflict
Battle.open_turn, Battle.close_turn = phases.open, phases.close

---Brings a unit on to the map. It does not act until its side's next phase.
---@param unit Unit
---@param cell Cell
---@param note? string A locale key for the log, with {name}.
function Battle:enter(unit, cell, note)
  unit.cell, unit.post, unit.moved, unit.acted = cell, cell, true, true
  table.insert(self.data.units, unit)
  self:report(unit, { type = "emblem:arrived", piece = looks.piece(self, unit), note = note })
end

---@return string[]
function Battle:sides()
  return { "player", "enemy", "neutral" }
end

---@param definition string
---@param cell Cell
---@param side string
---@return Unit
function Battle:spawn(definition, cell, side)
  local unit = reinforcements.muster(self.game, definition, side)
  self:enter(unit, cell)
  return unit
end

---@param unit Unit
function Battle:remove(unit)
  self:report(unit, { type = "emblem:left" })
  list.remove(self.data.units, unit)
end

---It takes the place of the unit's move.
---@param unit Unit
---@param to Cell
function Battle:teleport(unit, to)
  if not self:sees(to) and unit.side ~= "player" then self:report(unit, { type = "emblem:left" }) end
  unit.cell, unit.moved = to, true
  self:report(unit, { type = "emblem:warped" })
end

---@param unit Unit
---@param death Death
function Battle:kill(unit, death)
  unit.hp = 0
  self:report(unit, { type = "emblem:died" })
  list.remove(self.data.units, unit)
  tactics.note_kill(self)
  if unit.side == "player" then
    table.insert(self.data.fallen, unit)
  elseif unit.side == "enemy" and not unit.worthless and not units.is_object(unit) then
    table.insert(self.data.kills, { level = unit.level, boss = units.is_boss(unit) })
  end
  mind.react(self, unit, "on_death", { source = death.killer })
  skills.react(self, unit, "on_death", death)
  hooks.died:fire(self, unit, death)
end

---@param unit Unit
---@param hp integer
---@param source? Unit
---@param cause? string A locale key.
function Battle:set_health(unit, hp, source, cause)
  local change = math.clamp(amounts.whole(hp), 0, unit.max_hp) - unit.hp
  if change == 0 then return end
  unit.hp = unit.hp + change
  self:report(unit, { type = "emblem:hp_changed", change = change, hp = unit.hp, max_hp = unit.max_hp, cause = cause })
  if change < 0 then ailments.jolt(self, unit) end
  if change < 0 then mind.react(self, unit, "on_damaged", { source = source, amount = -change }) end
  if unit.hp == 0 and self:unit(unit.id) then self:kill(unit, { killer = source }) end
end

---@param unit Unit
---@param amount integer
---@param cause? string A locale key.
function Battle:heal(unit, amount, cause)
  self:set_health(unit, unit.hp + amount, nil, cause)
end

---Damage that leaves at least 1 HP, as from poison or terrain.
---@param unit Unit
---@param amount integer
---@param cause string A locale key.
function Battle:hurt(unit, amount, cause)
  self:set_health(unit, math.max(1, unit.hp - amounts.whole(amount)), nil, cause)
end

---@param side string
---@return boolean
function Battle:is_player(side)
  return side == "player"
end

---@param side string
---@return Unit?
function Battle:next_actor(side)
  if self.data.offer then return nil end
  local all = self.data.units
  for index = 1, #all do
    local unit = all[index]
    if unit.side == side and (side ~= "player" or unit.statuses and units.is_hindered(unit, "berserk")) then
      local is_usual = not (unit.statuses or unit.definition)
      if not unit.acted and (is_usual or units.can_act(unit) and not units.is_object(unit)) then return unit end
    end
  end
  return nil
end

---@return boolean
function Battle:is_over()
  return self.data.outcome ~= nil
end

return {
  ---@type fun(game: Game, data: BattleData): EmblemBattle
  open = core_battle.implement("emblem:battle", Battle --[[@as table]]),
}
