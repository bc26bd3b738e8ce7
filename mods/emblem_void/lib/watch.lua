-- What a watcher remembers through all its phases: where it has stood, and who has hurt it this turn.
local list = require("core.lib.list")

---@class WatchMemory
---@field trail? {turn: integer, cell: Cell}[] Where it began each of its turns.
---@field wounds? table<string, integer> Damage taken, by the id of the unit that dealt it.

local watch = {}

---@param me Unit
---@return WatchMemory
local function memory_of(me)
  return me.mind and me.mind.boss_memory or {}
end

---@param battle EmblemBattle
---@param me Unit
function watch.note_place(battle, me)
  local memory = memory_of(me)
  memory.trail = list.extend(memory.trail or {}, { { turn = battle:turn(), cell = me.cell } })
end

---@param me Unit
---@param turn integer
---@return Cell cell Where it stood as that turn began; failing that, where it started.
function watch.place_at(me, turn)
  local step = list.find(memory_of(me).trail or {}, function(candidate)
    return candidate.turn == turn
  end)
  return step and step.cell or me.post or me.cell
end

---@param me Unit
---@param hit {source: Unit?, amount: integer}
function watch.note_wound(me, hit)
  if not hit.source then return end
  local memory, key = memory_of(me), tostring(hit.source.id)
  memory.wounds = memory.wounds or {}
  memory.wounds[key] = (memory.wounds[key] or 0) + hit.amount
end

---@param me Unit
function watch.forget_wounds(me)
  memory_of(me).wounds = nil
end

---@param battle EmblemBattle
---@param me Unit
---@return Unit? foe The one standing that has hurt it most.
function watch.grudge(battle, me)
  local wounds = memory_of(me).wounds
  return wounds and (list.best(battle:foes(me), function(foe)
    return wounds[tostring(foe.id)]
  end))
end

return watch
