-- `require`, and the environment that each mod's files run in.
local context = require("runtime.context")
local native = require("runtime.native")
local sandbox = require("runtime.sandbox")
local values = require("runtime.values")

-- `blame.rs` knows this text, and reports nothing for it: the module's own error is the one to read.
local FOLLOW_ON = "a module that this file requires did not load"

---@class Modules
---@field built_in table<string, table>
local modules = { built_in = {} }

---@type table<string, any>
local loaded = {}
---@type table<string, boolean>
local started = {}
---@type table<string, table>
local environments = {}

---@param name string
---@return string? cycle
local function cycle_to(name)
  local chain = nil
  for _, file in ipairs(context.loading) do
    chain = chain or (file.module == name and {}) or nil
    if chain then table.insert(chain, file.module) end
  end
  return chain and table.concat(chain, " -> ") .. " -> " .. name
end

---@param name string
---@param requirer string The mod that asks.
---@param is_test? boolean A test may require what other mods do not export.
---@return any
function modules.require(name, requirer, is_test)
  if type(name) ~= "string" then error(string.format("`require` needs a module's name, not %s", type(name))) end
  if modules.built_in[name] then return modules.built_in[name] end
  native.permit(name, requirer, is_test)
  if loaded[name] ~= nil then return loaded[name] end
  if started[name] then
    local cycle = cycle_to(name)
    error(cycle and "modules require each other in a cycle: " .. cycle or FOLLOW_ON)
  end

  started[name] = true
  local chunk, mod, file = native.module(name, modules.environment_of)
  if not chunk then error(FOLLOW_ON) end
  local depth = #context.loading + 1
  context.loading[depth] = { module = name, mod = mod, file = file }
  local result = chunk()
  for index = #context.loading, depth, -1 do
    context.loading[index] = nil
  end
  loaded[name] = result == nil or values.freeze(result)
  return loaded[name]
end

---@param _ table
---@param name any
local function refuse_global(_, name)
  error(string.format("cannot assign to the global `%s`: declare it `local`, or keep it in the state", tostring(name)))
end

---@param mod string
---@param extra? table<string, any> More globals, for a console.
---@param is_test? boolean
---@return table
function modules.new_environment(mod, extra, is_test)
  local own = table.clone(extra or {})
  own.require = function(name)
    return modules.require(name, mod, is_test)
  end
  return setmetatable({}, { __index = setmetatable(own, { __index = sandbox.globals }), __newindex = refuse_global })
end

---@param mod string
---@param is_test boolean
---@return table
function modules.environment_of(mod, is_test)
  local key = is_test and mod .. "/tests" or mod
  environments[key] = environments[key] or modules.new_environment(mod, nil, is_test)
  return environments[key]
end

return modules
