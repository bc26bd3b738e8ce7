-- Scripts registered by id.
local context = require("runtime.context")
local values = require("runtime.values")

---@class RegistryRecord
---@field definitions table<string, table>
---@field origins table<string, Origin> Where each was defined, or last changed.
---@field rules RegistryRules

---@class Registries
---@field all table<string, RegistryRecord>
local registries = { all = {} }

---@param name string
---@param record RegistryRecord
---@param id string
---@param definition table
---@param origin Origin
local function store(name, record, id, definition, origin)
  local rules = record.rules
  local problem = rules.fields and values.check_fields(definition, rules.fields, "id", rules.open)
  if not problem then
    definition.id = id
    record.definitions[id], record.origins[id] = values.freeze(definition), origin
  end
  context.check_later(origin, function()
    local found = problem or (record.definitions[id] == definition and rules.check and rules.check(definition))
    return found and string.format("%s `%s`: %s", name, id, found) or nil
  end)
end

---@param name string
---@param rules? RegistryRules
---@return Registry
function registries.new(name, rules)
  if registries.all[name] then error(string.format("the registry `%s` is already declared", name)) end
  local definitions = {}
  local record = { definitions = definitions, origins = {}, rules = values.freeze(rules or {}) }
  registries.all[name] = record
  local registry = {}

  function registry:define(definition)
    if self ~= registry or type(definition) ~= "table" then error("write `registry:define({ ... })`, with a colon") end
    local file = context.loading_file("`define`")
    local id = definition.id or file.mod .. ":" .. file.module:match("[^.]+$")
    context.claim(id, "`define`")
    local first = record.origins[id]
    if first then
      local advice = "use `change` to replace it"
      error(string.format("%s `%s` is already defined at %s:%d; %s", name, id, first.file, first.line, advice))
    end
    store(name, record, id, definition, context.origin("`define`"))
    return definition
  end

  function registry:change(id, edit)
    local origin = context.origin("`change`")
    local copy = values.copy(self:get(id))
    local edited = edit(copy) or copy
    if type(edited) ~= "table" then error("the function given to `change` must return a table, or nothing") end
    store(name, record, id, table.clone(edited), origin)
  end

  function registry.get(_, id)
    return definitions[id]
      or error(string.format("there is no %s `%s`%s", name, tostring(id), values.suggest(id, definitions)))
  end

  function registry:origin(id)
    local origin = record.origins[self:get(id).id]
    return string.format("%s:%d", origin.file, origin.line)
  end

  function registry.find(_, id)
    return definitions[id]
  end

  function registry.list()
    local found = {}
    for _, definition in pairs(definitions) do
      found[#found + 1] = definition
    end
    return found
  end

  return table.freeze(registry)
end

---Checks an id that RON names through `x-script`.
---@param name string
---@param id string
---@param use? table The object that holds the id.
---@return string? problem
---@return boolean? is_missing
function registries.check_use(name, id, use)
  local record = registries.all[name]
  if not record then
    return string.format("no script declares the registry `%s`%s", name, values.suggest(name, registries.all)), true
  end
  local definition = record.definitions[id]
  if not definition then
    return string.format("there is no %s `%s`%s", name, id, values.suggest(id, record.definitions)), true
  end
  return use and record.rules.check_use and record.rules.check_use(definition, use), false
end

return registries
