--!optimize 2
-- Sides take turns: each turn opens, its fighters act, and it closes. All but the player's commands are automatic
-- steps, so a scene's `pending`, `step` and `skip` can hand straight over to the functions here.
local list = require("core.lib.list")
local mind = require("core.lib.mind")
local rl = require("riftloom")

---@class Turns
---@field ruleset string
---@field number integer
---@field sides string[]
---@field current integer An index into `sides`.
---@field stage "opening"|"acting"|"closing"
---@field actor? integer The fighter that the AI moved last,
---@field actions? integer and how often in a row.

local MOST_ACTIONS = 32

local may_react = mind.may_react

local turns = {}

---`function(battle, side)`: after the game's `open_turn`, and before its fighters' `on_turn`.
local turn_opened = rl.hook("core:turn_opened")
---`function(battle, side)`: after its fighters' `on_turn_end`, and before the game's `close_turn`.
local turn_closing = rl.hook("core:turn_closing")

---@param battle Battle
---@param sides string[] In the order in which they play.
function turns.begin(battle, sides)
  battle.data.turns = { ruleset = battle.ruleset, number = 1, sides = rl.copy(sides), current = 1, stage = "opening" }
  mind.advance_phases(battle)
end

---@param battle Battle
---@return string side The one whose turn it is.
function turns.side(battle)
  local state = battle.data.turns
  return state.sides[state.current]
end

---Ends the current side's turn, as the next automatic step.
---@param battle Battle
function turns.finish(battle)
  battle.data.turns.stage = "closing"
end

---Breaks off the current turn, without closing it, and opens a side's turn in a new round.
---@param battle Battle
---@param side string
function turns.hand_to(battle, side)
  local state = battle.data.turns
  for _ = 2, list.index_of(state.sides, side) or error(string.format("there is no side `%s`", side), 2) do
    table.insert(state.sides, table.remove(state.sides, 1))
  end
  state.number, state.current, state.stage, state.actor, state.actions = state.number + 1, 1, "opening", nil, nil
end

---@param battle Battle
---@return boolean
function turns.pending(battle)
  if battle:is_over() then return false end
  local state = battle.data.turns
  local side = state.sides[state.current]
  return state.stage ~= "acting" or not battle:is_player(side) or battle:next_actor(side) ~= nil
end

---@param battle Battle
---@param side string
---@param reaction string
local function react_all(battle, side, reaction)
  local standing = battle:fighters()
  local fighters = standing
  for index = 1, #fighters do
    local who = fighters[index]
    if who.side == side and may_react(battle, who, reaction) and battle:health(who) > 0 then
      -- A reaction may change the list.
      if fighters == standing then fighters = table.clone(standing) end
      mind.react(battle, who, reaction)
    end
  end
end

---@param state Turns
local function pass_on(state)
  state.current = state.current % #state.sides + 1
  if state.current == 1 then state.number = state.number + 1 end
  state.stage, state.actor, state.actions = "opening", nil, nil
end

---@param battle Battle
---@param state Turns
---@param actor Fighter
local function act(battle, state, actor)
  state.actions = state.actor == actor.id and state.actions + 1 or 1
  state.actor = actor.id
  local behaviour = mind.act(battle, actor)
  if state.actions > MOST_ACTIONS then
    error(string.format("behaviour `%s` keeps acting without ending its fighter's turn", tostring(behaviour)))
  end
end

---@param battle Battle
function turns.step(battle)
  local state = battle.data.turns
  local side = state.sides[state.current]
  local actor = state.stage == "acting" and battle:next_actor(side)
  if actor then
    act(battle, state, actor)
  elseif state.stage == "opening" then
    state.stage = "acting"
    if state.current == 1 then mind.count_turn(battle) end
    battle:open_turn(side)
    turn_opened:within(battle.ruleset):fire(battle, side)
    react_all(battle, side, "on_turn")
  else
    react_all(battle, side, "on_turn_end")
    turn_closing:within(battle.ruleset):fire(battle, side)
    battle:close_turn(side)
    pass_on(state)
  end
  if not battle:is_over() then mind.advance_phases(battle) end
end

---Passes over a step that fails: the fighter loses its action, or the turn opens or closes with no script but the
---game's own.
---@param battle Battle
function turns.skip(battle)
  local state, side = battle.data.turns, turns.side(battle)
  local actor = state.stage == "acting" and battle:next_actor(side)
  if actor then
    battle:spend(actor)
  elseif state.stage == "opening" then
    state.stage = "acting"
    battle:open_turn(side)
  else
    pass_on(state)
  end
end

return turns
