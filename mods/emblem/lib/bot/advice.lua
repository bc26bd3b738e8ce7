-- How other mods tell the bot what a player would read on the screen about their terrain and enemies.
local rl = require("riftloom")

---Worth is on a scale where killing an ordinary enemy is 100.
---@class Advice
---@field hazards table<Cell, number> The HP that ending a turn there costs.
---@field shunned table<Cell, boolean> Never to be stopped on, such as a tile that sends a unit elsewhere.
---@field waits table<Cell, number> The worth of a Wait there.
---@field targets table<integer, number> By unit id: the worth of killing that enemy, in place of the usual.

---`function(advice, battle)`: may add to the advice. It must not change the state, nor tell what fog hides.
local advised = rl.hook("emblem:advised")

local advice = {}

---@param cells integer
---@return Advice
function advice.new(cells)
  return { hazards = table.create(cells), shunned = table.create(cells), waits = table.create(cells), targets = {} }
end

---@param gathered Advice Replaced.
---@param battle EmblemBattle
function advice.gather(gathered, battle)
  table.clear(gathered.hazards)
  table.clear(gathered.shunned)
  table.clear(gathered.waits)
  table.clear(gathered.targets)
  advised:fire(gathered, battle)
end

return advice
