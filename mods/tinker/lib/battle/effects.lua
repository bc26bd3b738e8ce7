-- What can happen to a squad in battle: wounds, healing and statuses.
local list = require("core.lib.list")
local mind = require("core.lib.mind")
local rl = require("riftloom")
local rules = require("tinker.lib.rules")
local squads = require("tinker.lib.squads")
local statuses = require("core.lib.statuses")

local effects = {}

---A status with this many turns outlasts any battle.
effects.LASTING = 9999

---@param battle TinkerBattle
---@param squad Squad
---@param slain SquadUnit
local function bury(battle, squad, slain)
  list.remove(squad.units, slain)
  squad.fallen[#squad.fallen + 1] = slain
  squad.morale = squad.morale - rules.morale_per_loss
  if squad.side == "enemy" and not slain.revived then battle.data.tally.kills = battle.data.tally.kills + 1 end
end

---Brings back the last of a squad to fall.
---@param squad Squad
---@param hp? integer All of its own by default.
---@return SquadUnit? revived
function effects.revive(squad, hp)
  local unit = table.remove(squad.fallen)
  if not unit then return nil end
  unit.hp, unit.revived = hp or unit.max_hp, true
  table.insert(squad.units, unit)
  squads.derive(squad)
  return unit
end

---Takes hit points from each unit at once, and removes the dead. A squad with nobody left leaves the map.
---@param battle TinkerBattle
---@param squad Squad
---@param damage integer[] For each of its units.
---@param source? Squad
function effects.wound(battle, squad, damage, source)
  local data, count, total = battle.data, #squad.units, 0
  for index = count, 1, -1 do
    local unit = squad.units[index]
    local lost = math.min(unit.hp, damage[index])
    unit.hp, total = unit.hp - lost, total + lost
    if unit.hp == 0 then bury(battle, squad, unit) end
  end
  if total == 0 then return end
  if squad.side == "enemy" then
    data.tally.damage, data.roused = data.tally.damage + total, true
  end
  if #squad.units < count then squads.derive(squad) end
  if #squad.units > 0 then return mind.react(battle, squad, "on_damaged", { amount = total, source = source }) end
  battle:remove(squad)
  mind.react(battle, squad, "on_death", { source = source })
end

---Changes each unit's hit points outside an exchange, and reports it.
---@param battle TinkerBattle
---@param squad Squad
---@param change fun(unit: SquadUnit): integer Below 0 for damage.
function effects.change_health(battle, squad, change)
  local before = squads.health(squad)
  local damage, after = {}, 0
  for index, unit in ipairs(squad.units) do
    local amount = change(unit)
    if amount > 0 then unit.hp = math.min(unit.max_hp, unit.hp + amount) end
    damage[index] = math.max(0, -amount)
    after = after + math.max(0, unit.hp - damage[index])
  end
  battle.game:emit({
    type = "tinker:health_changed",
    squad = squad.id,
    name = squad.name,
    cell = squad.cell,
    change = after - before,
    hp = after,
    hidden = squad.hidden,
  })
  effects.wound(battle, squad, damage)
end

---@param battle TinkerBattle
---@param squad Squad
---@param amount integer The same for every unit.
function effects.change_each(battle, squad, amount)
  effects.change_health(battle, squad, function()
    return amount
  end)
end

---@param battle TinkerBattle
---@param squad Squad
---@param status string
---@param turns integer
function effects.afflict(battle, squad, status, turns)
  statuses.add(squad, rl.get("tinker:status", status).id, turns)
  squads.derive(squad)
  if turns < effects.LASTING then
    battle.game:emit({ type = "tinker:afflicted", name = squad.name, cell = squad.cell, status = status })
  end
end

return effects
