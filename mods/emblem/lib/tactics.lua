--!optimize 2
-- How the AI values its attacks, and how it answers a party that will not advance.
local cells = require("core.lib.cells")
local forecasts = require("emblem.lib.forecasts")
local movement = require("emblem.lib.movement")
local rules = require("emblem.lib.rules").standard
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")

-- The choice of target always outweighs the choice of cell, which is worth less than this.
local TARGET_WEIGHT = 1000
local UNANSWERED = 500

local STALEMATES_IN_A_DEADLOCK = 5

local tactics = {}

---@param battle EmblemBattle
---@return boolean
function tactics.is_stalemate(battle)
  return battle:turn() - battle.data.progress.turn >= rules.stalemate.turns
end

---Whether a stalemate has gone on so long that the player may concede.
---@param battle EmblemBattle
---@return boolean
function tactics.is_deadlock(battle)
  return battle:turn() - battle.data.progress.turn >= STALEMATES_IN_A_DEADLOCK * rules.stalemate.turns
end

---A kill is progress.
---@param battle EmblemBattle
function tactics.note_kill(battle)
  battle.data.progress.turn = battle:turn()
end

---So is a lord coming nearer to a throne than any has been.
---@param battle EmblemBattle
function tactics.note_advance(battle)
  local progress = battle.data.progress
  for _, throne in ipairs(terrain.tagged(battle, "throne")) do
    for _, unit in ipairs(battle:side("player")) do
      local distance = battle:distance(unit.cell, throne)
      if units.class(unit).lord and distance < (progress.nearest or math.huge) then
        if progress.nearest then progress.turn = battle:turn() end
        progress.nearest = distance
      end
    end
  end
end

---@param battle EmblemBattle
---@param target Unit
---@return integer
local function worth(battle, target)
  local score = target.max_hp - target.hp + 100 - target.hp
  if not tactics.is_stalemate(battle) then return score end
  if terrain.is(battle, target.cell, "stronghold") then score = score + rules.stalemate.stronghold_score end
  return weapons.has_staff(target) and score + rules.stalemate.staff_score or score
end

---@param armaments Armament[]
---@return integer range
local function longest_of(armaments)
  local longest = 0
  for index = 1, #armaments do
    longest = math.max(longest, armaments[index].max)
  end
  return longest
end

---@param battle EmblemBattle
---@param unit Unit
---@param target Unit
---@param armaments Armament[]
---@param reach Cell[]
---@param landings? table<Cell, Cell>
---@param found Attack[]
local function add_attacks(battle, unit, target, armaments, reach, landings, found)
  local commands, longest, columns, rows = nil, longest_of(armaments), cells.coordinates(battle.data.map)
  local column, row, score, answer = columns[target.cell], rows[target.cell], 0, nil
  for place = 1, #reach do
    local from = reach[place]
    local stand = landings and landings[from] or from
    local distance = math.abs(columns[stand] - column) + math.abs(rows[stand] - row)
    if distance <= longest then
      if not commands then
        local held = weapons.ready(target, target.equipped)
        commands, score, answer = {}, worth(battle, target) * TARGET_WEIGHT, held and not held.staff and held.range
      end
      for index = 1, #armaments do
        local armament = armaments[index]
        if distance >= armament.min and distance <= armament.max then
          local cover = battle:terrain(stand)
          local is_answered = answer and distance >= answer.min and distance <= answer.max
          local command = commands[index]
            or { type = "attack", unit = unit.id, target = target.id, weapon = armament.slot }
          local value = score + (is_answered and 0 or UNANSWERED) + cover.avoid + 10 * cover.def
          commands[index], found[#found + 1] =
            command, { from = from, target = target, command = command, score = value }
          break
        end
      end
    end
  end
end

---Every attack that a unit could make in this phase, with the first of its weapons that reaches.
---@param battle EmblemBattle
---@param unit Unit
---@return Attack[]
function tactics.attacks(battle, unit)
  local armaments = units.can_act(unit) and forecasts.armaments(battle, unit) or {}
  if #armaments == 0 then return {} end
  local landings, budget = movement.landings(battle, unit), movement.left(unit)
  local targets = battle:foes_within(unit, landings and math.huge or budget + longest_of(armaments))
  if #targets == 0 then return {} end
  local found, reach = table.create(budget > 0 and 8 or 2), movement.reach(battle, unit, false, budget)
  for index = 1, #targets do
    add_attacks(battle, unit, targets[index], armaments, reach, landings, found)
  end
  return found
end

return tactics
