--!optimize 2
-- What a unit can be told to do. The player, bots and the AI all come through `check` and `apply`.
local rl = require("riftloom")
local skills = require("emblem.lib.skills")
local units = require("emblem.lib.units")

---Its command has the `type` of its file's name, a `unit`, and its own `fields`.
---@class UnitAction: Definition
---@field fields? table<string, FieldType>
---@field free? boolean It neither needs nor uses the unit's action.
---@field list? fun(battle: EmblemBattle, unit: Unit, add: fun(command: table)) Without it, the one command with no fields.
---@field check fun(battle: EmblemBattle, unit: Unit, command: any): Refusal?
---@field apply fun(battle: EmblemBattle, unit: Unit, command: any)

---@class ActionRegistry: Registry
---@field define fun(self: ActionRegistry, definition: UnitAction): UnitAction
local actions = rl.registry("emblem:action", {
  fields = { fields = "table?", free = "boolean?", list = "function?", check = "function", apply = "function" },
})

-- Only a cache, filled once every mod has had its chance to change a script.
---@type table<string, UnitAction>
local by_type = setmetatable({}, {
  __index = function(known, type)
    known[type] = actions.of_type(type)
    return known[type]
  end,
})

local can_act = units.can_act

---@return string[] types The command type of each action. Emblem's own go without their prefix.
function actions.types()
  local types = {}
  for index, action in ipairs(actions:list()) do
    types[index] = action.id:gsub("^emblem:", "")
  end
  return types
end

---@param type string
---@return UnitAction
function actions.of_type(type)
  return actions:find("emblem:" .. type) or actions:get(type)
end

---@param battle EmblemBattle
---@param unit Unit
---@param command any
---@return Refusal?
function actions.check(battle, unit, command)
  local action = by_type[command.type]
  if not action.free and not can_act(unit) then return "emblem:cannot_act" end
  return action.check(battle, unit, command)
end

---Adds the commands of one type that might be legal for a unit.
---@param battle EmblemBattle
---@param unit Unit
---@param type string
---@param found Command[]
---@return Command[] found
function actions.candidates(battle, unit, type, found)
  local action = by_type[type]
  if not action.free and not can_act(unit) then return found end
  local function add(command)
    command.type, command.unit = type, unit.id
    found[#found + 1] = command
  end
  if action.list then
    action.list(battle, unit, add)
  else
    add({})
  end
  return found
end

---@param battle EmblemBattle
---@param unit Unit
---@param type string
---@return any[] commands
function actions.legal(battle, unit, type)
  local legal = {}
  for _, command in ipairs(actions.candidates(battle, unit, type, {})) do
    if not actions.check(battle, unit, command) then legal[#legal + 1] = command end
  end
  return legal
end

---Uses up a unit's move and action.
---@param battle EmblemBattle
---@param unit Unit
function actions.spend(battle, unit)
  if unit.side == "player" and not unit.acted and not (unit.statuses and units.is_hindered(unit, "berserk")) then
    battle.game:count("player_actions")
  end
  unit.moved, unit.acted, battle.data.last_move = true, true, nil
end

---@param battle EmblemBattle
---@param unit Unit
---@param command any
function actions.apply(battle, unit, command)
  local action = by_type[command.type]
  if not action.free then actions.spend(battle, unit) end
  action.apply(battle, unit, command)
  if not action.free and unit.acted and battle:unit(unit.id) then skills.react(battle, unit, "on_acted") end
end

return actions
