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

---@param battle EmblemBattle
---@param unit Unit
---@param target Unit
---@param armaments Armament[]
---@param stands {reach: Cell[], landings: table<Cell, Cell>|false, longest: integer}
---@param found Attack[]
local function add_attacks(battle, unit, target, armaments, stands, found)
  local landings, commands, columns, rows = stands.landings, {}, cells.coordinates(battle.data.map)
  local score, held = worth(battle, target) * TARGET_WEIGHT, weapons.ready(target, target.equipped)
  local answer, column, row = held and not held.staff and held.range, columns[target.cell], rows[target.cell]
  for _, from in ipairs(stands.reach) do
    local stand = landings and landings[from] or from
    local distance = math.abs(columns[stand] - column) + math.abs(rows[stand] - row)
    for index = 1, distance <= stands.longest and #armaments or 0 do
      local armament = armaments[index]
      if distance >= armament.min and distance <= armament.max then
        local cover, is_answered = battle:terrain(stand), answer and distance >= answer.min and distance <= answer.max
        commands[index] = commands[index]
          or { type = "attack", unit = unit.id, target = target.id, weapon = armament.slot }
        found[#found + 1] = {
          from = from,
          target = target,
          command = commands[index],
          score = score + (is_answered and 0 or UNANSWERED) + cover.avoid + 10 * cover.def,
        }
        break
      end
    end
  end
end

---Every attack that a unit could make in this phase, with the first of its weapons that reaches.
---@param battle EmblemBattle
---@param unit Unit
---@return Attack[]
function tactics.attacks(battle, unit)
  local found, longest, armaments = {}, 0, units.can_act(unit) and forecasts.armaments(battle, unit) or {}
  for _, armament in ipairs(armaments) do
    longest = math.max(longest, armament.max)
  end
  if longest == 0 then return found end
  local landings = movement.landings(battle, unit)
  local has_landings = next(landings) ~= nil
  local targets = battle:foes_within(unit, has_landings and math.huge or movement.left(unit) + longest)
  if #targets == 0 then return found end
  local stands = { reach = movement.reach(battle, unit), landings = has_landings and landings, longest = longest }
  for _, target in ipairs(targets) do
    add_attacks(battle, unit, target, armaments, stands, found)
  end
  return found
end

return tactics
