--!optimize 2
-- The one check that every command passes, and the list of those that would.
local context = require("runtime.context")
local definitions = require("runtime.definitions")
local registries = require("runtime.registries")
local sandbox = require("runtime.sandbox")
local values = require("runtime.values")

local NO_FIELDS = table.freeze({})
local SCENES = registries.all["riftloom:scene"].definitions
local ONE_BARE = values.freeze({ {} })

local commands = { RETRY = "riftloom:retry", SKIP = "riftloom:skip" }

---@param run Run
---@return Scene scene
---@return table data
local function top(run)
  local frames = run.state.scenes
  local frame = frames[#frames]
  if not frame then error("no scene is running: `start` must push one") end
  return SCENES[frame.id] or definitions.scenes:get(frame.id), frame.data
end
commands.top = top

---Whether an automatic step is due. Between commands that means that one has failed.
---@param run Run
---@return boolean
---@return Scene? scene The top one, unless the run is over.
---@return table? data
function commands.pending(run)
  local state = run.state
  if state.outcome or state.begin then return false end
  local scene, data = top(run)
  local pending = scene.pending
  return pending ~= nil and not not pending(run.game, data), scene, data
end

---@param run Run
---@param rule CommandRule
---@param data table
---@param command Command
---@return Refusal? refusal
---@return table? values
function commands.check_rule(run, rule, data, command)
  local problem = values.check_fields(command, rule.fields or NO_FIELDS, "type")
  if problem then return "riftloom:refusal.malformed", { problem = problem } end
  if not rule.check then return nil end
  context.running = rule.check
  local refusal, details = rule.check(run.game, data, command)
  if refusal and type(refusal) ~= "string" then
    error("`check` must return nil to allow a command, or a locale key to refuse it")
  end
  return refusal or nil, details
end

---@param run Run
---@param command any
---@return Refusal? refusal
---@return table? values
function commands.check(run, command)
  if type(command) ~= "table" or type(command.type) ~= "string" then
    return "riftloom:refusal.malformed", { problem = "a command is a table with a `type`" }
  end
  local is_stuck, scene, data = commands.pending(run)
  if not (scene and data) then return "riftloom:refusal.over" end
  if is_stuck then
    local unsticks = command.type == commands.RETRY or (command.type == commands.SKIP and scene.skip)
    return not unsticks and "riftloom:refusal.stuck" or nil
  end
  local rules = scene.commands or NO_FIELDS
  if not rules[command.type] then
    return "riftloom:refusal.unknown", { type = command.type, hint = values.suggest(command.type, rules) }
  end
  return commands.check_rule(run, rules[command.type], data, command)
end

---@param run Run
---@param rule CommandRule
---@param data table
---@return Command[]
local function candidates(run, rule, data)
  context.running = rule.list
  return rule.list and rule.list(run.game, data) or rule.fields and NO_FIELDS or ONE_BARE
end

---@param run Run
---@param name string
---@param rule CommandRule
---@param data table
---@param command Command One of the rule's candidates, which need not have its `type`.
---@return Command? legal
local function admit(run, name, rule, data, command)
  if command.type ~= name then
    command = table.clone(command)
    command.type = name
  end
  local refusal, details = commands.check_rule(run, rule, data, command)
  if refusal == "riftloom:refusal.malformed" and details then
    context.running = rule.list
    error(string.format("`list` gave a malformed `%s` command: %s", name, details.problem))
  end
  return not refusal and command or nil
end

---@param run Run
---@param only? string
---@return Command[]
function commands.legal(run, only)
  local is_stuck, scene, data = commands.pending(run)
  if not (scene and data) then return {} end
  if is_stuck then return { { type = commands.RETRY }, scene.skip and { type = commands.SKIP } } end
  local rules, legal = scene.commands or NO_FIELDS, {}
  for _, name in ipairs(only and { rules[only] and only } or sandbox.sorted_keys(rules)) do
    for _, command in ipairs(candidates(run, rules[name], data)) do
      legal[#legal + 1] = admit(run, name, rules[name], data, command)
    end
  end
  return legal
end

---Takes an item out of a list at random, without keeping the order of the rest.
---@generic T
---@param list T[]
---@param rolls Dice
---@return T
local function draw(list, rolls)
  local index = rolls:roll(1, #list)
  list[index], list[#list] = list[#list], list[index]
  return table.remove(list)
end

---Picks a type of legal command evenly, and then one of that type, so that a few are not drowned by many. It lists
---and checks no more than it has to.
---@param run Run
---@param rolls Dice
---@return Command?
function commands.random(run, rolls)
  local is_stuck, scene, data = commands.pending(run)
  if is_stuck or not (scene and data) then return commands.legal(run)[1] end
  local names = sandbox.sorted_keys(scene.commands or NO_FIELDS)
  while #names > 0 do
    local name = draw(names, rolls)
    local left = table.clone(candidates(run, scene.commands[name], data))
    while #left > 0 do
      local command = admit(run, name, scene.commands[name], data, draw(left, rolls))
      if command then return command end
    end
  end
  return nil
end

return commands
