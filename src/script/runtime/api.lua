-- The `riftloom` module. It is documented in `data/lua/riftloom.lua`.
local content = require("runtime.content")
local context = require("runtime.context")
local definitions = require("runtime.definitions")
local hooks = require("runtime.hooks")
local machine = require("runtime.machine")
local native = require("runtime.native")
local registries = require("runtime.registries")
local values = require("runtime.values")

-- Only a cache. Another language means another VM.
---@type table<string, string[]>
local text_parts = {}

local rl = {
  scenes = definitions.scenes,
  campaigns = definitions.campaigns,
  scenarios = definitions.scenarios,
  bots = definitions.bots,
  tools = definitions.tools,
  migrations = definitions.migrations,
  get = content.get,
  records = content.records,
  list = content.list,
  hook = hooks.declare,
  on = hooks.listen,
  present = machine.add_presenter,
  copy = values.copy,
  suggest = values.suggest,
  fingerprint = native.fingerprint,
}

---@param kind string
---@param check fun(record: any): string?, string?
function rl.check(kind, check)
  context.loading_file("`rl.check`")
  if type(check) ~= "function" then error("`rl.check` needs a kind and a function") end
  for _, record in ipairs(rl.list(kind)) do
    context.check_later({ kind = kind, id = record.id }, function()
      return check(record)
    end)
  end
end

---@param id string
---@param sort? "text"|"sprite"|"sound"
---@return boolean
function rl.exists(id, sort)
  if sort then return native.exists(id, sort) end
  for _, record in next, registries.all do
    if record.definitions[id] then return true end
  end
  return native.exists(id)
end

---@param id string
---@param rules? RegistryRules
---@return Registry
function rl.registry(id, rules)
  context.claim(id, "`rl.registry`")
  return registries.new(id, rules)
end

---Several times as quick as `native.text`, to which it leaves all that is unusual.
---@param parts string[]
---@param details any
---@return string?
local function fill(parts, details)
  if type(details) ~= "table" then return nil end
  local text = parts[1]
  for index = 2, #parts, 2 do
    local value = rawget(details, parts[index])
    if type(value) ~= "number" and not (type(value) == "string" and utf8.len(value)) then return nil end
    text = text .. value .. parts[index + 1]
  end
  return text
end

---@param key string
---@param details? table
---@return string
function rl.text(key, details)
  if context.mode ~= "showing" then
    error("`rl.text` is for views and presenters: rules keep the key, so that a run is the same in every language")
  end
  local parts = text_parts[key] or type(key) == "string" and native.text_parts(key)
  if not parts then return native.text(key, details) end
  text_parts[key] = parts
  if not details and not parts[2] then return parts[1] end
  return fill(parts, details) or native.text(key, details)
end

---@param control string
---@return string
function rl.key(control)
  if context.mode ~= "showing" then
    error("`rl.key` is for views and presenters: a run is the same whatever keys the player has chosen")
  end
  if type(control) ~= "string" then error("`rl.key` needs the id of a control, not " .. type(control)) end
  return native.key(control)
end

return table.freeze(rl)
