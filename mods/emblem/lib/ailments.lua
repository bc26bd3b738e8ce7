-- Statuses on units: how they begin, run down and are cured.
local list = require("core.lib.list")
local rl = require("riftloom")
local statuses = require("core.lib.statuses")

local RECORDS = rl.records("emblem:status")

local ailments = {}

---@param battle EmblemBattle
---@param unit Unit
---@param id string
local function lift(battle, unit, id)
  statuses.remove(unit, id)
  battle:report(unit, { type = "emblem:status_ended", status = RECORDS[id].name })
end

---@param unit Unit
---@param flag string
---@return Status? status The first whose record has that flag.
local function flagged(unit, flag)
  return unit.statuses and (list.find(unit.statuses, function(status)
    return RECORDS[status.id][flag]
  end))
end

---A new ailment takes the place of the last. A status that the unit already has starts its time again.
---@param battle EmblemBattle
---@param unit Unit
---@param id string
---@param turns integer
function ailments.afflict(battle, unit, id, turns)
  local status = rl.get("emblem:status", id)
  local earlier = status.ailment and flagged(unit, "ailment")
  if earlier then statuses.remove(unit, earlier.id) end
  statuses.add(unit, id, turns)
  battle:report(unit, { type = "emblem:afflicted", status = status.name, icon = status.icon, ailment = status.ailment })
end

---@param battle EmblemBattle
---@param unit Unit
function ailments.cure(battle, unit)
  local status = flagged(unit, "ailment")
  if status then lift(battle, unit, status.id) end
end

---Ends what a loss of HP ends.
---@param battle EmblemBattle
---@param unit Unit
function ailments.jolt(battle, unit)
  local status = unit.statuses and unit.hp > 0 and flagged(unit, "ends_on_damage")
  if status then lift(battle, unit, status.id) end
end

---@param battle EmblemBattle
---@param side string The one whose phase is ending. Bystanders count with the player.
function ailments.count_down(battle, side)
  for _, unit in ipairs(battle.data.units) do
    for index = unit.statuses and #unit.statuses or 0, 1, -1 do
      local status, is_own = unit.statuses[index], (unit.side == "enemy") == (side == "enemy")
      if is_own ~= RECORDS[status.id].counts_foe_phases and not RECORDS[status.id].lasting then
        status.turns = status.turns - 1
        if status.turns <= 0 then lift(battle, unit, status.id) end
      end
    end
  end
end

return ailments
