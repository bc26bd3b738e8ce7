--!optimize 2
-- Plays a battle. The party's choices are drafted together, each improved in the light of the others, and then
-- carried out one unit at a time, with a second look whenever the dice or the fog have had their say.
local aims = require("emblem.lib.bot.aims")
local choices = require("emblem.lib.bot.choices")
local open = require("emblem.lib.battle").open
local survey = require("emblem.lib.bot.survey")
local units = require("emblem.lib.units")

---@class BattleMemory
---@field data? BattleData The battle that the rest is about.
---@field plan Plan
---@field actor? Member Whose choice is being carried out.
---@field counted_on? Unit The foe that the last attack was more likely than not to kill.
---@field has_thought boolean Whether the last command came straight from a look at the battle.
---@field fallen integer How many deaths it has come to terms with.

-- Attacks go first, so that those who only move can answer how they went. Helpers go after those whom they help.
local ORDER = { objective = 1, talk = 2, attack = 3, item = 5, wait = 5, staff = 6, skill = 7 }

-- These are kept for a lost battle.
local REWINDS_IN_RESERVE = 2
local HOPELESS_TURN = 300

local battle_bot = {}

---@param choice Choice|false
---@return boolean
local function is_idle(choice)
  return not (choice and (choice.action or choice.victim))
end

---@param member Member
---@return number
local function order_of(member)
  local choice = member.choice --[[@as Choice]]
  local order = choice.victim and ORDER.attack or choice.action and ORDER[choice.action.type] or ORDER.wait
  if choice.victim and choice.is_answered or member.is_healer and is_idle(choice) then order = order + 0.5 end
  return order + member.life / 100000
end

---@param plan Plan
---@return Member?
local function first_in_order(plan)
  local first, earliest = nil, math.huge
  local members = plan.members
  for index = 1, #members do
    local member = members[index]
    local order = not member.is_done and order_of(member)
    if order and order < earliest then
      first, earliest = member, order
    end
  end
  return first
end

---@param plan Plan
---@param manner? "hopeful"
local function revise(plan, manner)
  for _, member in ipairs(plan.members) do
    if not member.is_done and (not member.choice or not member.reach or #member.near > 0) then
      choices.make(plan, member, manner)
    end
  end
end

---@param plan Plan
---@return Member?
local function next_actor(plan)
  plan.decisions = plan.decisions + 1
  while true do
    local member = first_in_order(plan)
    if not member or member.confirmed == plan.decisions then return member end
    if #plan.foes > 0 and #member.near == 0 and is_idle(member.choice) and not member.is_healer then return member end
    choices.make(plan, member, "first")
    member.confirmed = plan.decisions
  end
end

---@param battle EmblemBattle
---@param memory BattleMemory
---@return Member?
local function think(battle, memory)
  local plan = memory.plan
  local is_new_turn = plan.turn ~= battle.data.turns.number
  local foes = #plan.foes
  local is_upset = survey.update(plan, battle)
  if is_upset then aims.update(plan) end
  if is_new_turn then
    for _, member in ipairs(plan.members) do
      if not member.is_done then member.choice = false end
    end
    revise(plan, "hopeful")
  end
  for _, member in ipairs(plan.members) do
    if not member.choice then choices.make(plan, member) end
  end
  local has_failed = memory.counted_on and memory.counted_on.hp > 0
  if is_new_turn or has_failed or #plan.foes > foes then revise(plan) end
  memory.counted_on = nil
  return next_actor(plan)
end

---The next command of a choice: equip, move, then act.
---@param memory BattleMemory
---@param member Member
---@return Command
local function carry_out(memory, member)
  local unit, choice = member.unit, member.choice --[[@as Choice]]
  memory.actor = member
  if not choice.victim and choice.slot ~= unit.equipped then
    return { type = "equip", unit = unit.id, weapon = choice.slot }
  end
  if choice.cell ~= unit.cell then return { type = "move", unit = unit.id, to = choice.cell } end
  local command = choice.victim and { type = "attack", unit = unit.id, target = choice.victim.id, weapon = choice.slot }
    or choice.action and table.clone(choice.action)
    or { type = "wait", unit = unit.id }
  command.unit, memory.actor, memory.counted_on = unit.id, nil, choice.should_kill and choice.victim or nil
  member.choice, member.reach = false, false
  return command
end

---@param battle EmblemBattle
---@param memory BattleMemory
---@return Command
local function decide(battle, memory)
  local actor = think(battle, memory)
  memory.has_thought = true
  return actor and carry_out(memory, actor) or { type = "end_turn" }
end

---@param game Game
---@param data BattleData
---@param memory BattleMemory
---@return boolean
local function regrets(game, data, memory)
  local latest = #data.fallen > memory.fallen and data.fallen[#data.fallen]
  local is_worth_it = latest and units.class(latest).lord and (data.rewinds or 0) > REWINDS_IN_RESERVE
  memory.fallen = #data.fallen
  return (data.outcome == "defeat" or is_worth_it or false) and not game:check({ type = "rewind" })
end

---@param game Game
---@param data BattleData
---@param memory BattleMemory
---@return Command
function battle_bot.choose(game, data, memory)
  local battle = open(game, data)
  if memory.data ~= data then
    memory.data, memory.plan, memory.actor, memory.fallen = data, survey.begin(battle), nil, #data.fallen
  end
  if data.offer then return { type = "answer", accept = true } end
  if (data.outcome or #data.fallen ~= memory.fallen) and regrets(game, data, memory) then
    memory.data = nil
    return { type = "rewind" }
  end
  if data.outcome then return { type = "leave" } end
  if data.turns.number > HOPELESS_TURN and not game:check({ type = "concede" }) then return { type = "concede" } end

  -- A move may have ended its turn or its life, or shown something new in fog.
  local actor = memory.actor
  local is_gone = actor and battle:unit(actor.unit.id) ~= actor.unit
  if actor and (is_gone or units.is_done(actor.unit) or (data.fog and actor.unit.moved)) then
    actor.choice, actor = false, nil
  end
  memory.has_thought = false
  return actor and carry_out(memory, actor) or decide(battle, memory)
end

---A choice that was made earlier is made again. If a new one is refused too, the unit waits.
---@param game Game
---@param data BattleData
---@param memory BattleMemory
---@param refused Command
---@return Command?
function battle_bot.instead(game, data, memory, refused)
  local plan = memory.plan
  local member = refused.unit and plan.profiles[refused.unit]
  if not member then return nil end
  if not memory.has_thought then
    member.choice = false
    return decide(open(game, data), memory)
  end
  memory.actor, plan.refused[refused.type] = nil, plan.turn
  return { type = "wait", unit = refused.unit }
end

return battle_bot
