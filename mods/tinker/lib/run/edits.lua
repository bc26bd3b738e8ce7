-- What the squad editor can do to an army. Each edit has the shape of a command, with the army for its data.
local armies = require("tinker.lib.run.armies")
local figures = require("tinker.lib.run.figures")
local formations = require("tinker.lib.formations")
local list = require("core.lib.list")
local rl = require("riftloom")
local squads = require("tinker.lib.squads")

---@class Edit
---@field fields table<string, FieldType>
---@field list fun(army: Army): table[]
---@field check fun(army: Army, command: any): Refusal?
---@field apply fun(army: Army, command: any)

---@type table<string, Edit>
local edits = {}

---@param army Army
---@return table[]
local function each_unit(army)
  return list.map(armies.units(army), function(unit)
    return { unit = unit.id }
  end)
end

---@param army Army
---@param field string
---@param values any[]
---@return table[]
local function each_squad_with(army, field, values)
  local found = {}
  for _, squad in ipairs(army.squads) do
    for _, value in ipairs(values) do
      found[#found + 1] = { squad = squad.id, [field] = value }
    end
  end
  return found
end

---@param army Army
---@param unit SquadUnit
local function bench(army, unit)
  armies.detach(army, unit)
  table.insert(army.bench, unit)
end

---@param army Army
---@param command {unit: integer}
---@return Refusal?
local function check_in_squad(army, command)
  return not select(2, armies.find(army, command.unit)) and "tinker:not_in_a_squad" or nil
end

---@param squad Squad
---@param unit SquadUnit
---@param slot integer
---@return SquadUnit? other The one that it would displace.
local function occupant(squad, unit, slot)
  local other = formations.unit_at(squad.units, slot)
  return other ~= unit and other or nil
end

-- A unit that is in the way takes the mover's old place, or goes to the bench if it does not fit there.
edits.place = {
  fields = { unit = "integer", squad = "integer", slot = "integer" },
  list = function(army)
    local found = {}
    for _, unit in ipairs(armies.units(army)) do
      for _, command in ipairs(each_squad_with(army, "slot", { 1, 2, 3, 4, 5, 6, 7, 8, 9 })) do
        command.unit, found[#found + 1] = unit.id, command
      end
    end
    return found
  end,
  check = function(army, command)
    local squad, unit, home = army.squads[command.squad], armies.find(army, command.unit)
    if not (unit and squad) or command.slot < 1 or command.slot > 9 then return "core:no_such_choice" end
    local other = occupant(squad, unit, command.slot)
    if not formations.fits(squad.units, unit, command.slot, other) then return "tinker:does_not_fit" end
    if home == squad or other or #squad.units < squads.capacity(squad) then return nil end
    return squad.leader and "tinker:squad_full" or "tinker:crown_first"
  end,
  apply = function(army, command)
    local squad, unit, home = army.squads[command.squad], armies.find(army, command.unit)
    ---@cast unit SquadUnit
    local other, old_slot, leader = occupant(squad, unit, command.slot), unit.slot, squad.leader
    armies.detach(army, unit)
    if other then armies.detach(army, other) end
    armies.seat(squad, unit, command.slot)
    if other and home and old_slot and formations.fits(home.units, other, old_slot) then
      armies.seat(home, other, old_slot)
    elseif other then
      table.insert(army.bench, other)
    end
    if leader and select(2, armies.find(army, leader)) == squad then squad.leader = leader end
  end,
}

edits.bench = {
  fields = { unit = "integer" },
  list = each_unit,
  check = check_in_squad,
  apply = function(army, command)
    bench(army, armies.find(army, command.unit) --[[@as SquadUnit]])
  end,
}

-- With `squad`, a unit from elsewhere joins it first. Those whom the new leader cannot command go to the bench, latest
-- first.
edits.appoint = {
  fields = { unit = "integer", squad = "integer?" },
  list = each_unit,
  check = function(army, command)
    if not command.squad then return check_in_squad(army, command) end
    local squad, unit, home = army.squads[command.squad], armies.find(army, command.unit)
    if not (unit and squad) then return "core:no_such_choice" end
    return home ~= squad and not formations.free_slot(squad.units, unit) and "tinker:does_not_fit" or nil
  end,
  apply = function(army, command)
    local leader, home = armies.find(army, command.unit)
    local squad = army.squads[command.squad or 0] or home
    ---@cast leader SquadUnit
    if home ~= squad then
      armies.detach(army, leader)
      armies.seat(squad, leader, formations.free_slot(squad.units, leader) --[[@as integer]])
    end
    squad.leader = command.unit
    for index = #squad.units, 1, -1 do
      local unit = squad.units[index]
      if #squad.units > squads.capacity(squad) and unit.id ~= squad.leader then bench(army, unit) end
    end
  end,
}

edits.form = {
  fields = { squad = "integer", formation = "string" },
  list = function(army)
    return each_squad_with(
      army,
      "formation",
      list.map(rl.list("tinker:formation"), function(formation)
        return formation.id
      end)
    )
  end,
  check = function(army, command)
    local squad = army.squads[command.squad]
    if not (squad and rl.records("tinker:formation")[command.formation]) then return "core:no_such_choice" end
    return not formations.has_room(squad.units) and "tinker:does_not_fit" or nil
  end,
  apply = function(army, command)
    formations.arrange(army.squads[command.squad].units, command.formation)
  end,
}

-- The artifact comes from the baggage, or from the squad named by `from`.
edits.equip = {
  fields = { squad = "integer", artifact = "string", from = "integer?" },
  list = function(army)
    return each_squad_with(army, "artifact", army.artifacts)
  end,
  check = function(army, command)
    local squad, source = army.squads[command.squad], command.from and army.squads[command.from]
    if command.from and not source then return "core:no_such_choice" end
    if not (squad and list.contains((source or army).artifacts, command.artifact)) then return "core:no_such_choice" end
    if list.contains(squad.artifacts, command.artifact) then return "tinker:already_equipped" end
    return #squad.artifacts >= figures.artifact_slots and "tinker:slots_full" or nil
  end,
  apply = function(army, command)
    list.remove((army.squads[command.from or 0] or army).artifacts, command.artifact)
    table.insert(army.squads[command.squad].artifacts, command.artifact)
  end,
}

edits.unequip = {
  fields = { squad = "integer", artifact = "string" },
  list = function(army)
    return each_squad_with(army, "artifact", armies.artifacts(army))
  end,
  check = function(army, command)
    local squad = army.squads[command.squad]
    return not (squad and list.contains(squad.artifacts, command.artifact)) and "core:no_such_choice" or nil
  end,
  apply = function(army, command)
    list.remove(army.squads[command.squad].artifacts, command.artifact)
    table.insert(army.artifacts, command.artifact)
  end,
}

return edits
