-- How the skilled bot fights: strike where the forecast is best, then step out of reach and let the enemy come.
local field = require("tinker.lib.battle.field")
local list = require("core.lib.list")
local open = require("tinker.lib.battle").open
local powers = require("tinker.lib.battle.powers")
local risks = require("tinker.lib.bot.risks")
local rl = require("riftloom")
local spells = require("tinker.lib.battle.spells")

-- Hit points that a point of mana must buy.
local THRIFT = { usual = 9, plenty = 4.5, boss = 3 }
local PATIENCE, STAND_OFF = 6, 5

local tactics = {}

---@param battle TinkerBattle
---@param squad Squad
---@param foes Squad[]
---@param fear number
---@return Command? attack
---@return number score
local function best_attack(battle, squad, foes, fear)
  local map, near = battle.data.map, battle:foes_within(squad, squad.moves + squad.range)
  ---@cast near Squad[]
  if #near == 0 then return nil, 0 end
  local danger, reach, costs = risks.danger(battle, squad, foes), field.reach(battle, squad)
  local safest, best, best_score = math.huge, nil, 0
  for _, cell in ipairs(reach) do
    safest = math.min(safest, danger(cell))
  end
  for _, foe in ipairs(near) do
    local worths, wipes = {}, {}
    for _, cell in ipairs(reach) do
      local distance = field.distance(map, cell, foe.cell)
      if distance <= squad.range then
        if not worths[distance] then
          worths[distance], wipes[distance] = risks.attack(battle, squad, foe, distance)
        end
        local exposure = math.max(0, danger(cell, wipes[distance] and foe or nil) - safest)
        local score = worths[distance] - fear * exposure * (costs[cell] + 1) / (squad.moves + 1) - costs[cell] / 10
        if score > best_score then
          best_score = score
          best = { type = "attack", squad = squad.id, target = foe.id, from = cell ~= squad.cell and cell or nil }
        end
      end
    end
  end
  return best, best_score
end

---@param battle TinkerBattle
---@param squad Squad
---@param foes Squad[]
---@param fear number
---@return Command?
local function best_move(battle, squad, foes, fear)
  local map, friends, danger = battle.data.map, battle:side("player"), risks.danger(battle, squad, foes)
  local goal = fear > 0 and math.max(STAND_OFF, squad.range + 1) or 1
  local distances = battle:walking_distances(
    squad,
    list.map(foes, function(foe)
      return foe.cell
    end)
  )
  local cell = list.best(battle:reachable(squad), function(option)
    local spread = 0
    for _, friend in ipairs(friends) do
      if friend ~= squad then spread = spread + math.max(2, field.distance(map, option, friend.cell)) end
    end
    local place = field.guard(map, squad, option) / 20 - math.abs((distances[option] or goal) - goal)
    return place / 2 - fear * (danger(option) + spread / #friends)
  end)
  return cell and cell ~= squad.cell and battle:move_command(squad, cell) or nil
end

---@param battle TinkerBattle
---@param foes Squad[]
---@return Command?
local function best_cast(battle, foes)
  local data, best = battle.data, nil
  local thrift = data.force.boss and THRIFT.boss or data.mana == data.max_mana and THRIFT.plenty or THRIFT.usual
  local best_score = 0
  for _, id in ipairs(data.spells) do
    local spell = rl.get("tinker:spell", id)
    if spell.damage and not spells.check_ready(battle, id) then
      local worths = {}
      for _, foe in ipairs(foes) do
        worths[foe.cell] = foe.hidden and 0
          or risks.spell(
            foe,
            list.map(foe.units, function(unit)
              return spells.damage(spell, unit)
            end)
          )
      end
      for _, foe in ipairs(foes) do
        for facing = 1, spells.facings(spell) do
          local cast, score = { type = "cast", spell = id, cell = foe.cell, facing = facing }, -thrift * spell.cost
          for _, cell in ipairs(spells.area(data.map, cast)) do
            score = score + (worths[cell] or 0)
          end
          if score > best_score then
            best, best_score = cast, score
          end
        end
      end
    end
  end
  return best
end

---Once every squad has had its chance to attack: the first artifact that is worth its charge.
---@param battle TinkerBattle
---@param foes Squad[]
---@return Command?
local function best_power(battle, foes)
  for _, held in ipairs(powers.held(battle)) do
    local target = powers.of(held.artifact).target
    local candidates = target == "ally" and battle:side("player") or foes
    local chosen = not battle.data.spent[held.artifact]
      and list.best(candidates, function(squad)
        local command = { type = "invoke", artifact = held.artifact, target = target and squad.id }
        local is_engaged = not squad.hidden
          and #battle:foes_within(squad, squad.range + (target == "ally" and 0 or 2)) > 0
        return is_engaged and not battle.game:check(command) and #squad.units or nil
      end)
    if chosen then return { type = "invoke", artifact = held.artifact, target = target and chosen.id } end
  end
  return nil
end

---@param game Game
---@param data TinkerBattleData
---@param memory table<string, Plain>
---@return Command
function tactics.choose(game, data, memory)
  if data.outcome then return { type = "leave" } end
  if not data.turns then
    memory.round, memory.struck = nil, 0
    return { type = "begin" }
  end
  local battle = open(game, data)
  local foes, round = battle:side("enemy"), battle:turn()
  if memory.round ~= round then
    memory.round, memory.step, memory.passed = round, 0, {}
  end
  -- The longer nobody has had a shot, the bolder it gets.
  local fear = math.min(1, math.max(0, 1.5 - 1.5 * (round - (memory.struck or 0)) / PATIENCE))
  local mine = battle:side("player")
  if memory.step == 0 then
    for _, squad in ipairs(mine) do
      local key = tostring(squad.id)
      local attack = not squad.attacked and not memory.passed[key] and best_attack(battle, squad, foes, fear)
      if attack then
        memory.struck = round
        return attack
      end
      memory.passed[key] = not squad.attacked
    end
    local extra = best_power(battle, foes) or memory.struck == round and best_cast(battle, foes)
    if extra then return extra end
  end
  while memory.step < #mine do
    memory.step = memory.step + 1
    local move = mine[memory.step].moves > 0 and best_move(battle, mine[memory.step], foes, fear)
    if move then return move end
  end
  return { type = "end_turn" }
end

return tactics
