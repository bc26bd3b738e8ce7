-- The two things that a squad does, for the player and the AI alike: move and attack.
local abilities = require("tinker.lib.battle.abilities")
local combat = require("tinker.lib.combat")
local effects = require("tinker.lib.battle.effects")
local field = require("tinker.lib.battle.field")
local hooks = require("tinker.lib.hooks")
local list = require("core.lib.list")
local mind = require("core.lib.mind")
local powers = require("tinker.lib.battle.powers")
local rl = require("riftloom")
local squads = require("tinker.lib.squads")
local statuses = require("core.lib.statuses")

local orders = { move = {}, attack = {} }

---@param battle TinkerBattle
---@param squad Squad
---@param command Command
---@return Refusal?
function orders.move.check(battle, squad, command)
  return not field.path(battle, squad, command.to) and "tinker:out_of_reach" or nil
end

---@param battle TinkerBattle
---@param squad Squad
---@param command Command
function orders.move.apply(battle, squad, command)
  local path, cost = field.path(battle, squad, command.to)
  squad.cell, squad.moves, squad.moved = command.to, squad.moves - cost, true
  battle.game:emit({ type = "tinker:moved", squad = squad.id, path = path })
  for _, status in ipairs(squad.statuses and table.clone(squad.statuses) or {}) do
    if rl.get("tinker:status", status.id).until_moved then
      statuses.remove(squad, status.id)
      squads.derive(squad)
    end
  end
  for _, foe in ipairs(battle:foes(squad)) do
    if (foe.hidden or squad.hidden) and battle:distance(squad.cell, foe.cell) == 1 then
      foe.hidden, squad.hidden = nil, nil
    end
  end
end

---@param battle TinkerBattle
---@param squad Squad
---@param command Command
---@return Refusal?
function orders.attack.check(battle, squad, command)
  local target = battle:squad(command.target)
  if squad.attacked then return "tinker:already_attacked" end
  if not target or target.side == squad.side then return "tinker:bad_target" end
  return battle:distance(command.from or squad.cell, target.cell) > squad.range and "tinker:out_of_range" or nil
end

---@param squad Squad
---@param blows SquadBlow[] Those that it strikes.
---@return table
local function snapshot(squad, blows)
  local members = list.map(squad.units, function(unit)
    return { type = unit.type, slot = unit.slot, hp = unit.hp, max_hp = unit.max_hp }
  end)
  return {
    id = squad.id,
    name = squad.name,
    side = squad.side,
    cell = squad.cell,
    portrait = squads.portrait(squad),
    units = members,
    blows = blows,
  }
end

---Each kill goes to the blow that finished it.
---@param from Squad
---@param to Squad
---@param blows SquadBlow[]
local function credit_kills(from, to, blows)
  local dealt = {}
  for _, blow in ipairs(blows) do
    local before, target, striker = dealt[blow.target] or 0, to.units[blow.target], from.units[blow.striker]
    dealt[blow.target] = before + blow.damage
    if before < target.hp and dealt[blow.target] >= target.hp and not target.revived then
      striker.kills = striker.kills + 1
    end
  end
end

---@param battle TinkerBattle
---@param squad Squad
---@param command Command
function orders.attack.apply(battle, squad, command)
  local target = battle:squad(command.target) --[[@as Squad]]
  local map = battle.data.map
  local distance, dice = battle:distance(squad.cell, target.cell), battle.game:dice("tinker:combat")
  local blows, counters = {}, {}
  local dealt = combat.volley(squad, target, distance, field.guard(map, target, target.cell), nil, dice, blows)
  local taken = combat.volley(target, squad, distance, field.guard(map, squad, squad.cell), dealt, dice, counters)
  if #blows + #counters > 0 then battle.data.last_blow = battle:turn() end
  squad.attacked, squad.hidden, target.hidden = true, nil, nil
  battle.game:emit({
    type = "tinker:exchanged",
    size = { width = map.width, height = map.height },
    attacker = snapshot(squad, blows),
    defender = snapshot(target, counters),
  })
  credit_kills(squad, target, blows)
  credit_kills(target, squad, counters)
  effects.wound(battle, squad, taken, target)
  effects.wound(battle, target, dealt, squad)

  local amount = list.sum(dealt, function(damage)
    return damage
  end)
  if amount > 0 and #squad.units > 0 then mind.react(battle, squad, "on_hit", { target = target, amount = amount }) end
  for _, id in ipairs(#target.units == 0 and squad.artifacts or {}) do
    local power, params = powers.of(id)
    if power and power.on_kill then power.on_kill(battle, squad, params) end
  end
  abilities.check(battle, squad)
  abilities.check(battle, target)
  hooks.exchanged:fire(battle, squad, target)
end

return orders
