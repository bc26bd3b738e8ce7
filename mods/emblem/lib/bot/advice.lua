-- How other mods tell the bot what a player would read on the screen about their terrain and enemies.
local rl = require("riftloom")

---Worth is on a scale where killing an ordinary enemy is 100.
---@class Advice
---@field hazards table<Cell, number> The HP that ending a turn there costs.
---@field shunned table<Cell, boolean> Never to be stopped on, such as a tile that sends a unit elsewhere.
---@field waits table<Cell, number> The worth of a Wait there.
---@field targets table<integer, number> By unit id: the worth of killing that enemy, in place of the usual.
---@field has_hazards boolean The bot sets these three once the advice is in.
---@field has_shunned boolean
---@field has_waits boolean

---`function(advice, battle)`: may add to the advice. It must not change the state, nor tell what fog hides.
local advised = rl.hook("emblem:advised")

local advice = {}

---@param by_cell table
---@return boolean
local function has_any(by_cell)
  return next(by_cell) ~= nil
end

---@return Advice
function advice.new()
  return {
    hazards = {},
    shunned = {},
    waits = {},
    targets = {},
    has_hazards = false,
    has_shunned = false,
    has_waits = false,
  }
end

---@param gathered Advice Replaced.
---@param battle EmblemBattle
function advice.gather(gathered, battle)
  local hazards, shunned, waits = gathered.hazards, gathered.shunned, gathered.waits
  if gathered.has_hazards then table.clear(hazards) end
  if gathered.has_shunned then table.clear(shunned) end
  if gathered.has_waits then table.clear(waits) end
  table.clear(gathered.targets)
  advised:fire(gathered, battle)
  gathered.has_hazards, gathered.has_shunned = has_any(hazards), has_any(shunned)
  gathered.has_waits = has_any(waits)
end

return advice
