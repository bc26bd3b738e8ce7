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

---It stays open to helpers, so that a module can be a registry, until `require` freezes what that module returns.
---@param name string
---@param rules? RegistryRules
---@return Registry
function registries.new(name, rules)
  if registries.all[name] then error(string.format("the registry `%s` is already declared", name)) end
  local definitions = {}
  local record = { definitions = definitions, origins = {}, rules = values.freeze(rules or {}) }
  registries.all[name] = record
  local registry, methods = {}, {}

  ---@param self any
  ---@param method string
  local function check_colon(self, method)
    if self == registry then return end
    error(string.format("the registry `%s` is called with a colon: write `:%s(`, not `.%s(`", name, method, method))
  end

  function methods:define(definition)
    check_colon(self, "define")
    if type(definition) ~= "table" then error("`define` needs a table, not " .. type(definition)) end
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

  function methods:change(id, edit)
    check_colon(self, "change")
    if type(edit) ~= "function" then error("`change` needs an id, and a function that edits the definition") end
    local origin = context.origin("`change`")
    local copy = values.copy(self:get(id))
    local edited = edit(copy) or copy
    if type(edited) ~= "table" then error("the function given to `change` must return a table, or nothing") end
    store(name, record, id, table.clone(edited), origin)
  end

  function methods:get(id)
    return definitions[id]
      or check_colon(self, "get")
      or error(string.format("there is no %s `%s`%s", name, tostring(id), values.suggest(id, definitions)))
  end

  function methods:find(id)
    if self ~= registry then check_colon(self, "find") end
    return definitions[id]
  end

  function methods:list()
    check_colon(self, "list")
    local found = {}
    for _, definition in pairs(definitions) do
      found[#found + 1] = definition
    end
    return found
  end

  function methods:origin(id)
    check_colon(self, "origin")
    local origin = record.origins[self:get(id) and id]
    return string.format("%s:%d", origin.file, origin.line)
  end

  local function add_helper(_, key, helper)
    if methods[key] then error(string.format("every registry has `%s`; give this helper another name", key)) end
    rawset(registry, key, helper)
  end

  return setmetatable(registry, values.freeze({ __index = methods, __newindex = add_helper }))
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
