-- Funcy's implementation of core's battle interface, and the further verbs that its own scripts use.
-- Its `open(game, data)` gives a handle.
local amounts = require("core.lib.amounts")
local cells = require("core.lib.cells")
local clock = require("funcy.lib.clock")
local combat = require("funcy.lib.combat")
local core_battle = require("core.lib.battle")
local figures = require("funcy.lib.figures")
local ground = require("funcy.lib.ground")
local list = require("core.lib.list")
local looks = require("funcy.lib.looks")
local mind = require("core.lib.mind")
local orders = require("funcy.lib.orders")
local rl = require("riftloom")
local roster = require("funcy.lib.roster")
local senses = require("funcy.lib.senses")
local statuses = require("core.lib.statuses")
local terrain = require("funcy.lib.terrain")

---Maps of things are keyed by `key(cell)`.
---@class funcy.FloorData: funcy.Map
---@field number integer Which floor of the journey it is.
---@field depth integer
---@field theme string
---@field climbing? boolean
---@field goal? string
---@field retreat? string
---@field seen string The tiles as the hero remembers them.
---@field rooms funcy.Room[]
---@field room? integer The one that the hero is in.
---@field exit Cell
---@field actors funcy.Actor[] The hero is the first.
---@field places table<string, integer> Each actor's index, by id.
---@field occupants table<string, integer> Ids.
---@field bosses integer[]
---@field ends_with_boss? boolean For a scenario: the floor is won as its boss falls.
---@field last_id integer
---@field queue integer[] Monsters yet to act this turn, last first.
---@field items table<string, funcy.Item>
---@field traps table<string, funcy.Trap>
---@field clouds Cell[] The traps that will clear.
---@field fixtures table<string, funcy.Fixture>
---@field worn_walls table<string, integer> HP left.
---@field journey funcy.Journey
---@field prompts funcy.Prompt[]
---@field turns Turns
---@field shop? funcy.Shop
---@field escort_goal? integer
---@field activity? funcy.Activity
---@field ending? {way: funcy.Way, cause: string?}

---@class funcy.Floor: Battle
---@field data funcy.FloorData
---@field hero funcy.Hero
---@field journey funcy.Journey
local Floor = {}

local NOTHING = {}
-- How far a monster works out its way. All who hunt the hero share one search, so that one can be long.
local HUNT_BUDGET, FEUD_BUDGET = 48, 10

Floor.reachable, Floor.attacks, Floor.check, Floor.apply = orders.reachable, orders.attacks, orders.check, orders.apply
Floor.spend, Floor.next_actor, Floor.open_turn, Floor.close_turn =
  clock.spend, clock.next_actor, clock.open, clock.close
Floor.sees, Floor.land_blow, Floor.steal, Floor.release_cloud =
  senses.sees, combat.strike, combat.steal, ground.release_cloud

---@return GridSize
function Floor:size()
  return self.data
end

---@return funcy.Actor[]
function Floor:fighters()
  return self.data.actors
end

---@param id integer
---@return funcy.Actor?
function Floor:fighter(id)
  return roster.find(self.data, id)
end

---@param cell Cell
---@return funcy.Actor?
function Floor:fighter_at(cell)
  return roster.at(self.data, cell)
end

---A boss's first phase begins when it notices the hero.
---@return funcy.Actor[]
function Floor:bosses()
  local awake = {}
  for _, id in ipairs(self.data.bosses) do
    local boss = roster.find(self.data, id)
    if boss and boss.alert then awake[#awake + 1] = boss end
  end
  return awake
end

---@param who funcy.Actor
---@return string
function Floor:name(who)
  return who.definition and figures.record(who).name or "funcy:hero"
end

---@param who funcy.Actor
---@return string sprite
function Floor:portrait(who)
  return who.definition and looks.portrait(figures.record(who)) or looks.hero(self.hero).portrait
end

---@param who funcy.Actor
---@return integer hp
---@return integer max
function Floor:health(who)
  return who.hp, who.max_hp
end

---@param who funcy.Actor
---@return Mind
function Floor:mind(who)
  return who.definition and figures.record(who).mind or NOTHING
end

---A monster minds one foe at a time, chosen as its side's turn opens.
---@param who funcy.Actor
---@return funcy.Actor[]
function Floor:foes(who)
  if who == self.hero then return senses.threats(self) end
  return { who.target and roster.find(self.data, who.target) }
end

---@param a Cell
---@param b Cell
---@return integer
function Floor:distance(a, b)
  return cells.distance(self.data, a, b)
end

---@param from Cell
---@param to Cell
---@return boolean
function Floor:has_line(from, to)
  return terrain.grid(self.data):sees(from, to)
end

---@param who any
---@param goals Cell[]
---@return table<Cell, integer>
function Floor:walking_distances(who, goals)
  if #goals ~= 1 then return terrain.grid(self.data, who.definition):distances({ to = goals, budget = HUNT_BUDGET }) end
  local budget = goals[1] == self.hero.cell and HUNT_BUDGET or FEUD_BUDGET
  return terrain.distances(self.data, who.definition, goals[1], budget)
end

---@param who any An actor, or the id of a `funcy:monster`.
---@param cell Cell
---@return boolean
function Floor:can_stand(who, cell)
  local tile, occupant = self:tile(cell), roster.at(self.data, cell)
  local monster = type(who) == "string" and who or who.definition
  if tile.solid or (occupant and occupant ~= who) then return false end
  return monster and terrain.admits(monster, tile) or tile.damage == 0
end

---@param _ funcy.Actor
---@param to Cell
---@return Command
function Floor:move_command(_, to)
  return { type = "step", to = to }
end

---Puts a creature on the floor, unannounced.
---@param definition string
---@param cell Cell
---@param side? string
---@return funcy.Actor
function Floor:place(definition, cell, side)
  local data = self.data
  data.last_id = data.last_id + 1
  ---@type funcy.Actor
  local who = { id = data.last_id, definition = definition, cell = cell, side = side or "monsters", hp = 1, max_hp = 1 }
  who.depth = data.depth
  who.max_hp = figures.max_hp(who)
  who.hp = who.max_hp
  roster.add(data, who)
  mind.react(self, who, "on_placed")
  return who
end

---@return string[]
function Floor:sides()
  return { "monsters", "ally", "bystander" }
end

---@param definition string
---@param cell Cell
---@param side string
---@return funcy.Actor
function Floor:spawn(definition, cell, side)
  local who = self:place(definition, cell, side)
  who.worthless, who.disguise = true, nil
  senses.alert(who)
  self:report(who, { type = "funcy:appeared", piece = looks.actor(self, who) })
  return who
end

---@param caller funcy.Actor
---@param definition string
---@param range integer
---@return funcy.Actor?
function Floor:summon_near(caller, definition, range)
  local cell = list.best(self:room_near(definition, caller.cell, range), function(near)
    return -self:distance(caller.cell, near)
  end)
  local minion = cell and self:spawn(definition, cell, "monsters")
  if minion then minion.unaligned = caller.unaligned or figures.is_boss(caller) or nil end
  return minion
end

---@param who funcy.Actor
function Floor:remove(who)
  if who.loot then self:say("funcy:log_got_away", { name = self:name(who) }, "bad") end
  self:report(who, { type = "funcy:vanished" })
  roster.remove(self.data, who)
  self:unseal()
end

---One step, with nothing set off. Anyone there swaps places.
---@param who funcy.Actor
---@param to Cell
function Floor:move(who, to)
  local data, other = self.data, roster.at(self.data, to)
  roster.move(data, who, to)
  if data.activity then return end
  self:report(who, { type = "funcy:moved" })
  if other then self:report(other, { type = "funcy:moved" }) end
end

---@param who funcy.Actor
---@param to Cell
function Floor:teleport(who, to)
  roster.move(self.data, who, to)
  self:report(who, { type = "funcy:moved" })
end

---@param who funcy.Actor
---@param hp integer
---@param source? funcy.Actor
function Floor:set_health(who, hp, source)
  hp = amounts.whole(hp)
  if hp >= who.hp then return combat.heal(self, who, hp - who.hp) end
  if source or hp <= 0 then return combat.wound(self, who, who.hp - hp, { source = source }) end
  who.hp, who.max_hp = hp, who.definition and math.max(hp, figures.max_hp(who)) or who.max_hp
end

---@param who funcy.Actor
---@param id string
---@param turns? integer The status's own by default.
function Floor:afflict(who, id, turns)
  local record, is_new = rl.get("funcy:status", id), not statuses.find(who, id)
  statuses.add(who, id, turns or record.turns)
  if not is_new then return end
  local is_boon = record.hastes or record.hides
  self:report(who, { type = "funcy:afflicted", status = record.name, color = record.color, is_boon = is_boon })
end

---@param side string
---@return boolean
function Floor:is_player(side)
  return side == "hero"
end

---@return boolean
function Floor:is_over()
  return self.data.ending ~= nil
end

---@return any theme
function Floor:theme()
  return rl.get("funcy:theme", self.data.theme)
end

---@param cell Cell
---@return any tile
function Floor:tile(cell)
  return terrain.BY_BYTE[string.byte(self.data.tiles, cell)]
end

---@param cell Cell
---@param id string
function Floor:set_tile(cell, id)
  self.data.tiles = terrain.with(self.data.tiles, cell, terrain.symbol(id))
  senses.look(self)
end

---Puts a tile on the hero's map, even out of sight.
---@param cell Cell
function Floor:remember(cell)
  local data = self.data
  data.seen = terrain.with(data.seen, cell, string.char(terrain.APPEARANCES[data.tiles:byte(cell)]))
end

---Opens sealed stairs, once no boss is left to guard them.
function Floor:unseal()
  if self.data.bosses[1] or self:tile(self.data.exit).exit ~= "sealed" then return end
  self:set_tile(self.data.exit, terrain.stairs(self.data))
  self:remember(self.data.exit)
  self:say("funcy:log_unsealed", nil, "magic")
  if self.data.ends_with_boss then self.data.ending = self.data.ending or { way = "down" } end
end

---Whether a thief could slip away from its cell: out of sight, and in a corridor if the floor has any.
---@param who funcy.Actor
---@return boolean
function Floor:is_bolt_hole(who)
  return (self:tile(who.cell).corridor or #self.data.rooms == 0) and not self:sees(who.cell)
end

---@param who funcy.Actor
function Floor:unmask(who)
  if not who.disguise then return end
  who.disguise, who.seen = nil, nil
  senses.alert(who)
  self:report(who, { type = "funcy:unmasked", piece = looks.actor(self, who) })
end

---@param amount integer
function Floor:gain_gold(amount)
  amount = amounts.whole(amount)
  if amount <= 0 then return end
  self.hero.gold, self.journey.gold = self.hero.gold + amount, self.journey.gold + amount
  self:say("funcy:log_gold", { gold = amount }, "accent")
end

---Stops any travel, exploring or rest before the hero's next action.
function Floor:disturb()
  if self.data.activity then self.data.activity.disturbed = true end
end

---An event during an activity is only logged, so that a long walk ends at once.
---@param event Event
function Floor:emit(event)
  event.unanimated = self.data.activity and true
  self.game:emit(event)
end

---Emits an event about an actor, with its id, cell and name, if the hero sees it.
---@param who funcy.Actor
---@param event Event
function Floor:report(who, event)
  if not senses.notices(self, who) then return end
  event.actor, event.cell, event.name, event.is_hero = who.id, who.cell, self:name(who), who == self.hero
  self:emit(event)
end

---Writes a line in the log.
---@param text string A locale key.
---@param values? table Numbers, locale keys and items' labels.
---@param color? Color
function Floor:say(text, values, color)
  self:emit({ type = "funcy:said", text = text, values = values, color = color, cell = self.hero.cell })
end

return {
  ---@type fun(game: Game, data: funcy.FloorData): funcy.Floor
  open = core_battle.implement("funcy:floor", Floor --[[@as table]], function(game, data)
    return { game = game, data = data, hero = data.actors[1], journey = data.journey }
  end),
}
