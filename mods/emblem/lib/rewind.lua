-- A charge takes the battle back to the start of the last turn in which the player gave an order. The dice are not
-- part of the battle, so they fall anew.
local rl = require("riftloom")

local rewind = {}

---Call it before each of the player's orders.
---@param data BattleData
function rewind.remember(data)
  if (data.rewinds or 0) == 0 or (data.checkpoint and data.checkpoint.turns.number == data.turns.number) then return end
  data.checkpoint = nil
  data.checkpoint = rl.copy(data)
end

---@param data BattleData
---@return Refusal?
function rewind.check(data)
  if data.outcome == "victory" then return "emblem:battle_over" end
  if (data.rewinds or 0) == 0 then return "emblem:no_rewinds" end
  return not data.checkpoint and "emblem:nothing_to_rewind" or nil
end

---@param data BattleData
function rewind.restore(data)
  local left = data.rewinds - 1
  local checkpoint = data.checkpoint --[[@as table]]
  table.clear(data)
  for field, value in pairs(checkpoint) do
    data[field] = value
  end
  data.rewinds = left
end

return rewind
