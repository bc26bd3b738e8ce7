--!optimize 2
-- Experience for combat, and the levels that it buys.
local classes = require("emblem.lib.classes")
local list = require("core.lib.list")
local rules = require("emblem.lib.rules")
local units = require("emblem.lib.units")

---@class LevelUp
---@field unit integer
---@field raised table<string, integer>

local standard = rules.standard

local experience = {}

---@param lead integer Its level less the foe's.
---@param killed boolean
---@return integer xp Before the difficulty.
function experience.for_combat(lead, killed)
  local row = nil
  for _, candidate in ipairs(standard.xp) do
    row = candidate
    if not row.up_to or lead <= row.up_to then break end
  end
  return math.max(1, row.base - row.per_level * (lead - row.from) + (killed and row.kill or 0))
end

---@param game Game
---@param unit Unit
---@return boolean
function experience.can_grow(game, unit)
  if unit.level < standard.level_cap then return true end
  return rules.difficulty(game).extended_leveling and classes.is_promoted(units.class(unit))
end

---Keeps a unit's gains for the screen to show.
---@param data BattleData
---@param unit Unit
---@param raised string[]
local function note(data, unit, raised)
  data.level_ups, data.levels_gained = data.level_ups or {}, (data.levels_gained or 0) + 1
  local entry = list.find(data.level_ups, function(earlier)
    return earlier.unit == unit.id
  end)
  if not entry then
    entry = { unit = unit.id, raised = {} }
    table.insert(data.level_ups, entry)
  end
  for _, stat in ipairs(raised) do
    entry.raised[stat] = (entry.raised[stat] or 0) + 1
  end
end

---Adds experience, and takes the levels that it buys.
---@param game Game
---@param unit Unit
---@param xp integer After the difficulty.
---@param battle? EmblemBattle Where to report them.
function experience.gain(game, unit, xp, battle)
  if not experience.can_grow(game, unit) then return end
  unit.xp = unit.xp + xp
  while unit.xp >= standard.xp_per_level do
    local dice = game:dice("emblem:growth")
    local raised = unit.level < standard.level_cap and units.roll_growths(unit, dice) or { dice:pick(classes.GROWING) }
    unit.xp, unit.level = unit.xp - standard.xp_per_level, unit.level + 1
    units.raise(unit, raised)
    if battle then
      note(battle.data, unit, raised)
      battle:report(unit, { type = "emblem:levelled", level = unit.level, raised = raised })
    end
    if not experience.can_grow(game, unit) then unit.xp = 0 end
  end
end

---Pays a player's unit that has survived a combat with an enemy.
---@param battle EmblemBattle
---@param unit Unit
---@param foe Unit
function experience.award(battle, unit, foe)
  if unit.side ~= "player" or foe.side ~= "enemy" or unit.hp == 0 then return end
  if units.is_object(foe) or units.is_hindered(unit, "berserk") then return end
  if foe.worthless then return battle:report(unit, { type = "emblem:xp_gained", xp = 0, note = foe.worthless }) end
  if not experience.can_grow(battle.game, unit) then return end
  local earned = experience.for_combat(unit.level - foe.level, foe.hp == 0)
  local xp = rules.share(earned, rules.difficulty(battle.game).xp_percent)
  battle:report(unit, { type = "emblem:xp_gained", xp = xp })
  experience.gain(battle.game, unit, xp, battle)
end

return experience
