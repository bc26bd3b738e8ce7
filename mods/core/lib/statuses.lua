-- Timed conditions on anything with a `statuses` list. What a status does, and when it counts down, is the game's.
local list = require("core.lib.list")

---@class Status
---@field id string
---@field turns integer

---@class Afflictable
---@field statuses? Status[]

local statuses = {}

---@param who Afflictable
---@param id string
---@return Status?
function statuses.find(who, id)
  if not who.statuses then return nil end
  for _, status in ipairs(who.statuses) do
    if status.id == id then return status end
  end
  return nil
end

---A status that is already there has its timer reset.
---@param who Afflictable
---@param id string
---@param turns integer
---@return Status
function statuses.add(who, id, turns)
  local status = statuses.find(who, id)
  if not status then
    status = { id = id, turns = turns }
    who.statuses = list.extend(who.statuses or {}, { status })
  end
  status.turns = turns
  return status
end

---@param who Afflictable
---@param id string
---@return boolean removed
function statuses.remove(who, id)
  local status = statuses.find(who, id)
  if not status then return false end
  list.remove(who.statuses, status)
  if #who.statuses == 0 then who.statuses = nil end
  return true
end

---Takes a turn off every status, and removes those that run out.
---@param who Afflictable
---@return string[] ended
function statuses.count_down(who)
  local ended = {}
  for _, status in ipairs(who.statuses or {}) do
    status.turns = status.turns - 1
    if status.turns <= 0 then ended[#ended + 1] = status.id end
  end
  for _, id in ipairs(ended) do
    statuses.remove(who, id)
  end
  return ended
end

return statuses
