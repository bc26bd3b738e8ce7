-- Tinker's side of the battle interface of `core`. A fighter is a whole squad.
-- Its `open(game, data)` gives a handle.
local abilities = require("tinker.lib.battle.abilities")
local amounts = require("core.lib.amounts")
local conditions = require("tinker.lib.battle.conditions")
local effects = require("tinker.lib.battle.effects")
local field = require("tinker.lib.battle.field")
local forces = require("tinker.lib.forces")
local hooks = require("tinker.lib.hooks")
local interface = require("core.lib.battle")
local judgement = require("tinker.lib.battle.judgement")
local list = require("core.lib.list")
local maps = require("tinker.lib.maps")
local mind = require("core.lib.mind")
local orders = require("tinker.lib.battle.orders")
local rl = require("riftloom")
local rules = require("tinker.lib.rules")
local squads = require("tinker.lib.squads")
local statuses = require("core.lib.statuses")
local units = require("tinker.lib.units")

---@class TinkerBattleData
---@field force Force
---@field map Battlefield
---@field squads Squad[] On the map.
---@field benched Squad[] The player's that are not deployed.
---@field lost Squad[] The player's that have left the map.
---@field commander? Squad A boss who directs the battle from off the map.
---@field next_id integer
---@field spells string[]
---@field mana integer
---@field max_mana integer
---@field casts integer In this round.
---@field spent table<string, string> The artifacts without a charge, and when each gets it back.
---@field tally {kills: integer, damage: integer, casts: table<string, integer>}
---@field turns? Turns Absent during deployment.
---@field last_blow? integer The round in which one was struck.
---@field roused? boolean The enemy has been approached or hurt.
---@field story? string A story that waits to be told.
---@field outcome? "victory"|"defeat"

---@class TinkerBattle: Battle
---@field data TinkerBattleData
---@field walkways? Grid
local Battle = {}

local NO_MIND = {}
local RESERVE_COLUMNS = 3

---@return GridSize
function Battle:size()
  return self.data.map
end

---@return Squad[]
function Battle:fighters()
  return self.data.squads
end

---@return Squad[]
function Battle:bosses()
  return list.filter(self.data.commander and { self.data.commander } or self.data.squads, function(squad)
    return squad.boss
  end)
end

---@param id? integer
---@return Squad?
function Battle:squad(id)
  return id and self:fighter(id) --[[@as Squad?]]
end

---@param side string
---@return Squad[]
function Battle:side(side)
  local found = {}
  for _, squad in ipairs(self.data.squads) do
    if squad.side == side then found[#found + 1] = squad end
  end
  return found
end

---@param who Squad
---@return Squad[]
function Battle:foes(who)
  return self:side(who.side == "player" and "enemy" or "player")
end

---@param who Squad
---@return string
function Battle.name(_, who)
  return who.name
end

---@param who Squad
---@return string
function Battle.portrait(_, who)
  return who.boss and units.portrait(rl.get("tinker:boss", who.boss).unit) or squads.portrait(who)
end

---@param who Squad
---@return integer, integer
function Battle.health(_, who)
  local hp, max = squads.health(who)
  for _, unit in ipairs(who.fallen) do
    max = max + unit.max_hp
  end
  return hp, max
end

---@param who Squad
---@return Mind
function Battle.mind(_, who)
  if who.boss then return rl.get("tinker:boss", who.boss).mind end
  return who.faction and rl.get("tinker:faction", who.faction).mind or NO_MIND
end

---@param a Cell
---@param b Cell
---@return integer
function Battle:distance(a, b)
  return field.distance(self.data.map, a, b)
end

---@param who Squad
---@return Cell[]
function Battle:reachable(who)
  return (field.reach(self, who))
end

---@param goals Cell[]
---@return table<Cell, integer>
function Battle:walking_distances(_, goals)
  return field.grid(self):distances({ to = goals })
end

---@param cell Cell
---@return boolean
function Battle:can_stand(_, cell)
  return maps.is_open(self.data.map, cell) and not self:fighter_at(cell)
end

Battle.attacks = judgement.attacks
Battle.afflict = effects.afflict

---@param who Squad
---@param to Cell
---@return Command
function Battle.move_command(_, who, to)
  return { type = "move", squad = who.id, to = to }
end

---@param who Squad
---@param command Command
---@return Refusal?
function Battle:check(who, command)
  if not orders[command.type] then return "tinker:bad_target" end
  return orders[command.type].check(self, who, command)
end

---@param who Squad
---@param command Command
function Battle:apply(who, command)
  orders[command.type].apply(self, who, command)
end

---@param who Squad
function Battle.spend(_, who)
  who.moves, who.attacked, who.done = 0, true, who.side == "enemy" or nil
end

---Readies a squad for this battle, without putting it on the map.
---@param squad Squad
---@param side string
---@return Squad
function Battle:enlist(squad, side)
  squad.side, squad.fallen, squad.morale, squad.moves = side, {}, rules.morale, 0
  self.data.next_id = math.max(self.data.next_id, squad.id + 1)
  squads.derive(squad)
  for _, id in ipairs(side == "enemy" and self.data.force.modifiers or {}) do
    local modifier = rl.get("tinker:modifier", id)
    if modifier.status then self:afflict(squad, modifier.status, effects.LASTING) end
    squad.hidden = squad.hidden or modifier.fog or nil
  end
  hooks.squad_entered:fire(self, squad)
  return squad
end

---@param lineup Lineup
---@param cell Cell
---@param side string
---@return Squad
function Battle:field_lineup(lineup, cell, side)
  local squad = self:enlist(forces.muster(self.data.force, lineup, self.data.next_id), side)
  squad.cell = cell
  table.insert(self.data.squads, squad)
  if self.data.turns then self.game:emit({ type = "tinker:arrived", squad = squad }) end
  return squad
end

---@return string[]
function Battle:sides()
  return { "player", "enemy" }
end

---@param definition string A `tinker:unit`, which comes as a squad of one.
---@param cell Cell
---@param side string
---@return Squad
function Battle:spawn(definition, cell, side)
  local faction = forces.faction(self.data.force).id
  return self:field_lineup({ faction = faction, formation = "tinker:balanced", types = { definition } }, cell, side)
end

---Brings the force's reserves on at the enemy's edge.
---@return Squad[]
function Battle:call_reserves()
  local waiting = self.data.force.reserves
  self.data.force.reserves = {}
  return list.map(waiting, function(lineup)
    local cell = field.entry(self, RESERVE_COLUMNS)
    return cell and self:field_lineup(lineup, cell, "enemy")
  end)
end

---@param who Squad
function Battle:remove(who)
  if not list.remove(self.data.squads, who) then return end
  if who.side == "player" then table.insert(self.data.lost, who) end
  self.game:emit({ type = "tinker:routed", squad = who.id, name = who.name, side = who.side, cell = who.cell })
end

---@param who Squad
---@param to Cell
function Battle:teleport(who, to)
  who.cell = to
  self.game:emit({ type = "tinker:warped", squad = who.id, cell = to })
end

---The change is shared out from the first unit on. It raises none of the dead.
---@param who Squad
---@param hp integer
function Battle:set_health(who, hp)
  local left = amounts.whole(hp) - squads.health(who)
  effects.change_health(self, who, function(unit)
    local share = math.max(-unit.hp, math.min(left, unit.max_hp - unit.hp))
    left = left - share
    return share
  end)
end

---It raises as many of the dead as that takes.
---@param who Squad
---@param hp integer
function Battle:force_health(who, hp)
  while select(2, squads.health(who)) < hp and effects.revive(who, 1) do
    who.morale = who.morale + rules.morale_per_loss
  end
  self:set_health(who, hp)
end

---@param side string
---@return boolean
function Battle.is_player(_, side)
  return side == "player"
end

---@param side string
---@return Squad?
function Battle:next_actor(side)
  if side == "player" then return nil end
  for _, squad in ipairs(self.data.squads) do
    if squad.side == side and not squad.done then return squad end
  end
  return nil
end

function Battle:open_round()
  conditions.run(self, "on_round")
  if self:turn() <= (self.data.last_blow or 0) + rules.exhaustion.after then return end
  self.game:emit({ type = "tinker:exhausted" })
  for _, squad in ipairs(table.clone(self.data.squads)) do
    effects.change_each(self, squad, -rules.exhaustion.damage)
  end
end

---@param side string
function Battle:open_turn(side)
  local data = self.data
  self.game:emit({ type = "tinker:turn_began", side = side, round = self:turn() })
  if data.turns.current == 1 then self:open_round() end
  if side == "player" then data.casts = 0 end
  for artifact, charge in pairs(data.spent) do
    if charge == "round" then data.spent[artifact] = nil end
  end
  for _, squad in ipairs(self:side(side)) do
    squad.moves, squad.moved, squad.attacked, squad.done = math.max(0, squad.speed - squad.slowed), nil, nil, nil
    if squad.stunned then self:spend(squad) end
    abilities.check(self, squad)
  end
end

---@param side string
function Battle:close_turn(side)
  for _, squad in ipairs(self:side(side)) do
    if squad.statuses and #statuses.count_down(squad) > 0 then squads.derive(squad) end
  end
end

---@return boolean
function Battle:is_over()
  return self.data.outcome ~= nil
end

---Moves a boss on, and ends the battle if a side is gone. Call it after every action.
function Battle:judge()
  if self:is_over() then return end
  local counts = {}
  if self.data.force.boss then mind.advance_phases(self) end
  for _, squad in ipairs(self.data.squads) do
    counts[squad.side] = true
  end
  self.data.outcome = not counts.player and "defeat" or not counts.enemy and "victory" or nil
  if self.data.outcome then self.game:emit({ type = "tinker:battle_ended", outcome = self.data.outcome }) end
end

return {
  ---@type fun(game: Game, data: any): TinkerBattle
  open = interface.implement("tinker:battle", Battle),
}
