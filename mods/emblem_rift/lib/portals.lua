-- What comes through the map's portals, and when.
local effects = require("emblem.lib.effects")
local mind = require("core.lib.mind")
local reinforcements = require("emblem.lib.reinforcements")
local resolve = require("core.lib.params").resolve

local portals = {}

---The next wave through a portal. An enemy that calls waves overrules the terrain's own parameters.
---@param battle EmblemBattle
---@param cell Cell
---@return integer turn At whose end it comes.
---@return string minion
function portals.next_wave(battle, cell)
  local _, wave = resolve(effects.terrain, battle:terrain(cell).effect)
  for _, enemy in ipairs(battle:side("enemy")) do
    wave = mind.behaviour_params(battle, enemy, "emblem_rift:call_waves") or wave
  end
  local last = (battle.data.stores.emblem_rift or {}).last_wave
  return reinforcements.next_turn(battle, wave.every, last), wave.minion
end

return portals
