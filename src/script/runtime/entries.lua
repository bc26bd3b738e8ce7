-- The functions that Rust calls, by name.
local commands = require("runtime.commands")
local console = require("runtime.console")
local context = require("runtime.context")
local definitions = require("runtime.definitions")
local machine = require("runtime.machine")
local modules = require("runtime.modules")
local native = require("runtime.native")
local registries = require("runtime.registries")
local rl = require("runtime.api")
local sandbox = require("runtime.sandbox")
local testing = require("runtime.testing")

modules.built_in["riftloom"] = rl
modules.built_in["riftloom.grid"] = native.grid
modules.built_in["riftloom.test"] = testing.module

---@type table<string, any>
local entries = table.clone(machine)
entries.check_use = registries.check_use
entries.context = context

---Clears what a call that failed left behind.
function entries.recover()
  sandbox.hook_depth, sandbox.on_print = 0, nil
  table.clear(context.loading)
end

---@param name string
---@param mod string
function entries.load(name, mod)
  modules.require(name, mod)
end

---@return integer count How many late checks there are.
function entries.finish_loading()
  context.mode = "reading"
  return #context.late_checks
end

---@param index integer
---@return table? finding
function entries.late_check(index)
  local late = context.late_checks[index]
  local problem, field = late.check()
  return problem and { problem = tostring(problem), field = field and tostring(field), subject = late.subject } or nil
end

---@param registry Registry
---@return table[] summaries The definitions without their functions.
local function summaries(registry)
  local all = {}
  for index, definition in ipairs(registry:list()) do
    all[index] = {}
    for field, value in pairs(definition) do
      all[index][field] = type(value) == "function" or value
    end
  end
  return all
end

---What editors and the reference say of scripts.
---@return table[] registries
function entries.outline()
  ---@param fields any
  ---@return string[][] rows Each key with its value in words.
  local function rows(fields)
    local found = {}
    for name, value in pairs(type(fields) == "table" and fields or {}) do
      local words = type(value) == "table" and "{…}" or tostring(value)
      found[#found + 1] = { tostring(name), type(value) == "string" and '"' .. value .. '"' or words }
    end
    return found
  end
  local all = {}
  for name, record in pairs(registries.all) do
    local scripts = {}
    for id, definition in pairs(record.definitions) do
      local origin = record.origins[id]
      local script = { id = id, file = origin.file, line = origin.line, params = rows(definition.params), groups = {} }
      local groups = definition[record.rules.reached_by]
      for index, group in ipairs(type(groups) == "table" and groups or {}) do
        script.groups[index] = tostring(group)
      end
      scripts[#scripts + 1] = script
    end
    all[#all + 1] = { id = name, fields = rows(record.rules.fields), open = record.rules.open, scripts = scripts }
    all[#all].reached_by = record.rules.reached_by
  end
  return all
end

---@return table catalogue
function entries.catalogue()
  local scripts = {}
  for name, record in pairs(registries.all) do
    scripts[name] = sandbox.sorted_keys(record.definitions)
  end
  return {
    campaigns = summaries(definitions.campaigns),
    scenarios = summaries(definitions.scenarios),
    bots = summaries(definitions.bots),
    tools = summaries(definitions.tools),
    scripts = scripts,
  }
end

---@param id string
---@param part "run"|"profile"
---@param value table
---@return table value
function entries.migrate(id, part, value)
  local migrate = definitions.migrations:get(id)[part]
  context.mode, context.running = "reading", migrate
  if migrate then migrate(value) end
  return value
end

---@return {name: string, file: string}[]
function entries.test_cases()
  local cases = {}
  for index, case in ipairs(testing.cases) do
    cases[index] = { name = case.name, file = case.file }
  end
  return cases
end

---@param index integer
function entries.run_test(index)
  local body = testing.cases[index].body
  context.mode, context.running = "showing", body
  body()
end

---The globals of a script that belongs to no mod, and may require any.
---@param run? Run
---@return table
function entries.console_environment(run)
  return modules.new_environment("", run and { rl = rl, game = run.game, data = select(2, commands.top(run)) })
end

---@param mode "changing"|"showing"
---@param chunk function
---@param ... any
---@return any
function entries.evaluate(mode, chunk, ...)
  context.mode, context.running = mode, chunk
  return (chunk(...))
end

---@param mode "changing"|"showing"
---@param chunk function
---@return string answer
function entries.converse(mode, chunk)
  context.mode, context.running = mode, chunk
  return console.answer(chunk)
end

---@param run Run
---@param chunk? function
---@return string[] names Of the fields of what it returns, or else of the console's globals.
function entries.field_names(run, chunk)
  if not chunk then return console.field_names(entries.console_environment(run)) end
  return console.field_names(entries.evaluate("showing", chunk))
end

return entries
