--!optimize 2
-- Runs a fighter's behaviours and boss phases, in any game that implements the battle interface.
local behaviours = require("core.lib.behaviours")
local bosses = require("core.lib.bosses")
local params = require("core.lib.params")
local rl = require("riftloom")

---What content says of a fighter's AI: `mind.defs.json`.
---@class Mind
---@field behaviours? BehaviourUse[] For a boss, these come after its phase's.
---@field boss? {id: string, params: Params?}

---@class MindState
---@field phase? string
---@field boss_memory? table<string, Plain>
---@field memory? table<string, table<string, Plain>> Each behaviour's, and the phase's. A new phase clears it.

local PHASE_MEMORY = "phase"
local NOTHING = table.freeze({})

local mind = {}

---`function(battle, boss, phase)`: after the phase's own `on_enter`.
local phase_entered = rl.hook("core:phase_entered")

---@param me Fighter
---@param key string
---@return table<string, Plain>
local function memory_of(me, key)
  me.mind = me.mind or {}
  me.mind.memory = me.mind.memory or {}
  me.mind.memory[key] = me.mind.memory[key] or {}
  return me.mind.memory[key]
end

---@param battle Battle
---@param me Fighter
---@return Boss? boss
---@return Params params
local function boss_of(battle, me)
  local use = battle:mind(me).boss
  if not use then return nil, NOTHING end
  local boss = bosses:get(use.id)
  return boss, params.merge(boss.params, use.params)
end

---@param battle Battle
---@param me Fighter
---@return Phase? phase Nil unless it is a boss.
---@return Params params The boss's.
function mind.phase(battle, me)
  if not (me.mind and me.mind.phase) then return nil, NOTHING end
  local boss, boss_params = boss_of(battle, me)
  return boss and bosses.find_phase(boss, me.mind.phase), boss_params
end

---@param battle Battle
---@param me Fighter
---@return (string|BehaviourUse)[] uses
---@return Params boss_params
local function uses_of(battle, me)
  local own = battle:mind(me).behaviours or NOTHING
  if not me.mind then return own, NOTHING end
  local phase, boss_params = mind.phase(battle, me)
  if not phase then return own, boss_params end
  local uses = table.clone(phase.behaviours)
  return table.move(own, 1, #own, #uses + 1, uses), boss_params
end

---@param behaviour Behaviour
---@param use string|BehaviourUse
---@param boss_params Params
---@return Params
local function params_of(behaviour, use, boss_params)
  local given = type(use) == "table" and use.params or nil
  if type(given) == "function" then given = given(boss_params) end
  return given and params.merge(behaviour.params, given) or behaviour.params or NOTHING
end

---The parameters with which a fighter has a behaviour now. It changes nothing, so views can ask.
---@param battle Battle
---@param me Fighter
---@param id string
---@return Params? params Nil unless it has that behaviour.
function mind.behaviour_params(battle, me, id)
  local uses, boss_params = uses_of(battle, me)
  for _, use in ipairs(uses) do
    if (type(use) == "table" and use.id or use) == id then return params_of(behaviours:get(id), use, boss_params) end
  end
  return nil
end

---@param battle Battle
---@param use string|BehaviourUse
---@param memory table<string, Plain>
---@return string? reason A locale key, if it may not act now.
---@return table? values
local function rest_of(battle, use, memory)
  if type(use) == "string" then return nil end
  if use.uses and memory.times_used >= use.uses then return "core:passed_used_up" end
  local ready = use.cooldown and memory.last_used + use.cooldown
  if ready and battle:turn() < ready then return "core:passed_cooling", { turn = ready } end
  return nil
end

---@param battle Battle
---@param me Fighter
---@param behaviour Behaviour
---@param use string|BehaviourUse
---@param boss_params Params
---@return string? reason A locale key, unless it acted.
---@return table? values
---@return string? command The type of the one that it gave.
local function try(battle, me, behaviour, use, boss_params)
  if not behaviour.propose then return "core:passed_reaction" end
  local memory = me.mind and me.mind.memory and me.mind.memory[behaviour.id] or {}
  local reason, details = nil, nil
  if memory.times_used then
    reason, details = rest_of(battle, use, memory)
    if reason then return reason, details end
  end
  local values = params_of(behaviour, use, boss_params)
  local proposal, why_not = behaviour.propose(battle, me, values, memory)
  if not proposal then return type(why_not) == "string" and why_not or "core:passed", values end
  if not behaviour.perform then
    if type(proposal) ~= "table" then
      error(behaviours:origin(behaviour.id) .. ": with no `perform`, `propose` must return a command or nil", 0)
    end
    reason, details = battle:check(me, proposal)
    if reason then return reason, details end
  end

  if behaviour.perform or (type(use) == "table" and (use.uses or use.cooldown)) then
    memory = memory_of(me, behaviour.id)
    memory.times_used, memory.last_used = (memory.times_used or 0) + 1, battle:turn()
  end
  if behaviour.perform then
    behaviour.perform(battle, me, values, memory, proposal)
    if not behaviour.free and battle:fighter(me.id) then battle:spend(me) end
    return nil
  end
  battle:apply(me, proposal)
  return nil, nil, proposal.type
end

---What one behaviour came to. Without a `reason`, it acted.
---@class Attempt
---@field behaviour string
---@field reason? string A locale key.
---@field values? table
---@field command? string The type of the command that it acted by.

---The trace that each action of the AI leaves for the lab.
---@class Decision
---@field type "core:decided"
---@field fighter integer
---@field name string
---@field phase? string For a boss: as `bosses.phase_name` gives it.
---@field turn integer
---@field tried Attempt[]

---Runs the first legal proposal of a fighter's behaviours. If they all pass, its action is spent.
---@param battle Battle
---@param me Fighter
---@return string? behaviour The id of the one that acted.
function mind.act(battle, me)
  local uses, boss_params = uses_of(battle, me)
  local tried, acted = battle.game:is_traced() and {}, nil
  local phase = tried and mind.phase(battle, me) or nil
  for index = 1, #uses do
    local use = uses[index]
    local behaviour = behaviours:get(type(use) == "table" and use.id or use --[[@as string]])
    local reason, values, command = try(battle, me, behaviour, use, boss_params)
    if tried then tried[index] = { behaviour = behaviour.id, reason = reason, values = values, command = command } end
    if not reason then
      acted = behaviour.id
      break
    end
  end
  if not acted then battle:spend(me) end
  if tried then
    battle.game:trace({
      type = "core:decided",
      fighter = me.id,
      name = battle:name(me),
      phase = phase and bosses.phase_name(phase),
      turn = battle:turn(),
      tried = tried,
    })
  end
  return acted
end

---@param battle Battle
---@param me Fighter
---@param measure string
---@param amount integer
local function count_phase(battle, me, measure, amount)
  local boss = bosses:get(battle:mind(me).boss.id)
  local phase, index = bosses.find_phase(boss, me.mind.phase)
  local label = { heading = battle:name(me), name = phase and bosses.phase_name(phase), order = index }
  battle.game:count(string.format("%s/%s %s", measure, boss.id, me.mind.phase), amount, label)
end

---Adds a turn to the measures of the battle, and of each boss's phase.
---@param battle Battle
function mind.count_turn(battle)
  battle.game:count("turns")
  battle.game:count("losses", 0) -- So that a run which loses nobody is part of the mean.
  for _, me in ipairs(battle:bosses()) do
    if me.mind and me.mind.phase then count_phase(battle, me, "phase_turns", 1) end
  end
end

---Only a cache, by frozen list of uses: most fighters have no reactions, and are asked for several in each turn.
---@type table<table, table<string, boolean>>
local reactions = {}

---@param uses (string|BehaviourUse)[]
---@param reaction string
---@return boolean
local function has_reaction(uses, reaction)
  local known = reactions[uses]
  local answer = known and known[reaction]
  if answer ~= nil then return answer end
  if not table.isfrozen(uses) then return #uses > 0 end
  known = known or {}
  reactions[uses], known[reaction] = known, false
  for _, use in ipairs(uses) do
    if
      behaviours:get(type(use) == "table" and use.id or use --[[@as string]])[reaction]
    then
      known[reaction] = true
    end
  end
  return known[reaction]
end

---@param battle Battle
---@param me Fighter
---@param reaction string
---@return boolean may False if `react` would call nothing, as for most fighters.
function mind.may_react(battle, me, reaction)
  if me.mind then return true end
  local own = battle:mind(me).behaviours
  return own ~= nil and has_reaction(own, reaction)
end
local may_react = mind.may_react

---Calls a reaction of the fighter's boss script, then of its phase, then of each of its behaviours.
---@param battle Battle
---@param me Fighter
---@param reaction string Such as "on_damaged".
---@param details? table<string, any>
function mind.react(battle, me, reaction, details)
  if reaction == "on_death" and battle:is_player(me.side) then battle.game:count("losses") end
  if not may_react(battle, me, reaction) then return end
  local phase, boss_params = mind.phase(battle, me)
  if phase then
    local boss = boss_of(battle, me) --[[@as Boss]]
    if boss[reaction] then boss[reaction](battle, me, boss_params, me.mind.boss_memory, details) end
    if phase[reaction] then phase[reaction](battle, me, boss_params, memory_of(me, PHASE_MEMORY), details) end
  end
  for _, use in ipairs((uses_of(battle, me))) do
    local behaviour = behaviours:get(type(use) == "table" and use.id or use --[[@as string]])
    if behaviour[reaction] then
      behaviour[reaction](battle, me, params_of(behaviour, use, boss_params), memory_of(me, behaviour.id), details)
    end
  end
end

---@param battle Battle
---@param me Fighter
---@param phase Phase
---@param boss_params Params
local function enter(battle, me, phase, boss_params)
  me.mind = { phase = phase.id, boss_memory = me.mind and me.mind.boss_memory or {} }
  battle.game:emit({
    type = "core:phase_entered",
    fighter = me.id,
    cell = me.cell,
    by = battle:name(me),
    phase = phase.id,
    name = phase.name,
    description = phase.description,
    values = phase.description and boss_params,
    sprite = phase.sprite or battle:portrait(me),
  })
  count_phase(battle, me, "phase_reached", 1)
  count_phase(battle, me, "phase_turns", 0) -- So that a phase which ends within its turn is part of the mean.
  if phase.on_enter then phase.on_enter(battle, me, boss_params, memory_of(me, PHASE_MEMORY)) end
  phase_entered:within(battle.ruleset):fire(battle, me, phase)
end

---@param battle Battle
---@param me Fighter
---@return boolean has_entered
local function advance(battle, me)
  local boss, boss_params = boss_of(battle, me)
  if not boss then return false end
  local has_entered = not (me.mind and me.mind.phase)
  if has_entered then enter(battle, me, boss.phases[1], boss_params) end
  local _, index = bosses.find_phase(boss, me.mind.phase)
  while index and index < #boss.phases and boss.phases[index].ends_when(battle, me, boss_params) do
    index, has_entered = index + 1, true
    enter(battle, me, boss.phases[index], boss_params)
  end
  return has_entered
end

---Moves every boss on through each phase whose end has come, entering each in order. Call it after every action.
---@param battle Battle
---@return boolean has_entered Whether any phase began.
function mind.advance_phases(battle)
  local standing, has_entered = battle:bosses(), false
  for index = 1, #standing do
    has_entered = advance(battle, standing[index]) or has_entered
  end
  return has_entered
end

---For tools: enters each phase up to one. To go back, the boss is healed first and starts again from its first.
---@param battle Battle
---@param me Fighter
---@param phase_id string
function mind.jump(battle, me, phase_id)
  local boss, boss_params = boss_of(battle, me)
  if not boss then return end
  local _, wanted = bosses.find_phase(boss, phase_id)
  local _, now = bosses.find_phase(boss, me.mind and me.mind.phase or "")
  if wanted and now and wanted < now then
    battle:force_health(me, (select(2, battle:health(me))))
    me.mind, now = nil, nil
  end
  for index = (now or 0) + 1, wanted or 0 do
    enter(battle, me, boss.phases[index], boss_params)
  end
end

---After a reload: a boss whose phase is gone takes the first that has not ended, without entering it.
---@param battle Battle
function mind.refit(battle)
  for _, me in ipairs(battle:fighters()) do
    local boss, boss_params = boss_of(battle, me)
    local lost = me.mind and me.mind.phase
    if lost and not boss then
      me.mind = nil
    elseif lost and boss and not bosses.find_phase(boss, lost) then
      local index = 1
      while index < #boss.phases and boss.phases[index].ends_when(battle, me, boss_params) do
        index = index + 1
      end
      me.mind.phase = boss.phases[index].id
      battle.game:notice("core:phase_gone", { boss = boss.id, lost = lost, taken = me.mind.phase })
    end
  end
  if not battle:is_over() then mind.advance_phases(battle) end
end

return mind
