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
---@type table<string, string>
local plain_texts = {}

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
---@return boolean
function rl.exists(id)
  for _, record in pairs(registries.all) do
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

---@param key string
---@param details? table
---@return string
function rl.text(key, details)
  if context.mode ~= "showing" then
    error("`rl.text` is for views and presenters: rules keep the key, so that a run is the same in every language")
  end
  if details or type(key) ~= "string" then return native.text(key, details) end
  plain_texts[key] = plain_texts[key] or native.text(key)
  return plain_texts[key]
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
