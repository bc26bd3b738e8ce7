-- Before the first round: the enemy takes the field, and the player places squads.
local abilities = require("tinker.lib.battle.abilities")
local conditions = require("tinker.lib.battle.conditions")
local field = require("tinker.lib.battle.field")
local forces = require("tinker.lib.forces")
local list = require("core.lib.list")
local rl = require("riftloom")
local turns = require("core.lib.turns")

local ENEMY_COLUMNS, BOSS_COLUMNS = 7, 2

local deployment = {}

---Fields the enemy, and as many of the player's squads as may fight.
---@param battle TinkerBattle
---@param mine Squad[]
function deployment.array(battle, mine)
  local data = battle.data
  for index, squad in ipairs(mine) do
    battle:enlist(squad, "player")
    if index <= forces.cap(data.force) then squad.cell = data.map.zone[index] end
    table.insert(squad.cell and data.squads or data.benched, squad)
  end
  for _, lineup in ipairs(data.force.squads) do
    local cell = field.entry(battle, lineup.boss and BOSS_COLUMNS or ENEMY_COLUMNS)
    if cell then battle:field_lineup(lineup, cell, "enemy") end
  end
  local boss = data.force.boss and rl.get("tinker:boss", data.force.boss)
  if boss and boss.second_wave then
    local commander = { id = 0, name = boss.name, boss = boss.id, side = "enemy", cell = data.map.width }
    commander.units, commander.fallen, data.commander = {}, {}, commander
  end
  conditions.run(battle, "on_arrayed")
end

---@param battle TinkerBattle
---@param id integer
---@return Squad?
function deployment.benched(battle, id)
  return (list.find(battle.data.benched, function(squad)
    return squad.id == id
  end))
end

---@param battle TinkerBattle
---@param command {squad: integer, cell: Cell}
---@return Refusal?
function deployment.check_place(battle, command)
  local data, fielded = battle.data, battle:squad(command.squad)
  if not (fielded and fielded.side == "player" or deployment.benched(battle, command.squad)) then
    return "tinker:not_your_squad"
  end
  if not list.contains(data.map.zone, command.cell) then return "tinker:outside_zone" end
  local is_full = #battle:side("player") >= forces.cap(data.force)
  return not fielded and is_full and not battle:fighter_at(command.cell) and "tinker:cap_reached" or nil
end

---@param battle TinkerBattle
---@param squad Squad
function deployment.withdraw(battle, squad)
  list.remove(battle.data.squads, squad)
  squad.cell = nil
  table.insert(battle.data.benched, squad)
end

---A squad that is already on the cell changes places with it.
---@param battle TinkerBattle
---@param command {squad: integer, cell: Cell}
function deployment.place(battle, command)
  local squad, other = battle:squad(command.squad), battle:fighter_at(command.cell) --[[@as Squad?]]
  if squad and other then other.cell = squad.cell end
  if not squad then
    if other then deployment.withdraw(battle, other) end
    squad = deployment.benched(battle, command.squad) --[[@as Squad]]
    list.remove(battle.data.benched, squad)
    table.insert(battle.data.squads, squad)
  end
  squad.cell = command.cell
end

---@param battle TinkerBattle
function deployment.finish(battle)
  local force = battle.data.force
  battle.game:emit({ type = "tinker:battle_began", name = forces.name(force), boss = force.boss })
  turns.begin(battle, battle.game:dice("tinker:initiative"):shuffled({ "player", "enemy" }))
  for _, squad in ipairs(table.clone(battle.data.squads)) do
    abilities.check(battle, squad, true)
  end
end

return deployment
