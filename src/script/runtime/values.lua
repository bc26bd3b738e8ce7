--!optimize 2
-- Copying, freezing and checking the shape of tables.
-- In the runtime's files, `for ... in next, t` is Luau's own loop, which is fast and has no fixed order.
local native = require("runtime.native")
local sandbox = require("runtime.sandbox")

local DEEPEST = 64

local values = {}

---@param value table
---@param depth integer
---@return table
local function copy(value, depth)
  if depth > DEEPEST then error("cannot copy a table that contains itself, or is nested more than 64 deep") end
  local result = table.clone(value)
  for key, item in next, result do
    if type(item) == "table" then result[key] = copy(item, depth + 1) end
  end
  return result
end

---@generic T
---@param value T
---@return T
function values.copy(value)
  return type(value) == "table" and copy(value, 1) or value
end

---@param value any
---@param seen table<table, boolean>
local function freeze(value, seen)
  if type(value) ~= "table" or seen[value] then return end
  seen[value] = true
  if not table.isfrozen(value) then table.freeze(value) end
  for _, item in next, value do
    freeze(item, seen)
  end
  freeze(getmetatable(value), seen)
end

---@generic T
---@param value T
---@return T
function values.freeze(value)
  freeze(value, {})
  return value
end

---@param word any
---@param candidates table<string, any>
---@return string
function values.suggest(word, candidates)
  local nearest = type(word) == "string" and native.nearest(word, sandbox.sorted_keys(candidates))
  return nearest and string.format("; did you mean `%s`?", nearest) or ""
end

local NAMED_BY_ID = { text = true, sprite = true, sound = true }

---@param value any
---@param wanted string A type name, without "?".
---@return boolean
local function fits(value, wanted)
  if wanted == "integer" then return type(value) == "number" and value % 1 == 0 end
  if NAMED_BY_ID[wanted] then return type(value) == "string" end
  return type(value) == wanted
end

---@type table<string, {name: string, optional: boolean}>
local parsed_types = {}

---@param field string
---@param value any
---@param field_type FieldType
---@return string? problem
local function check_field(field, value, field_type)
  local wanted = parsed_types[field_type]
  if not wanted then
    wanted = { name = (field_type:gsub("%?$", "")), optional = field_type:sub(-1) == "?" }
    parsed_types[field_type] = wanted
  end
  if value == nil then return not wanted.optional and string.format("`%s` is missing", field) or nil end
  if not fits(value, wanted.name) then
    return string.format("`%s` must be of type %s, not %s", field, wanted.name, type(value))
  end
  if NAMED_BY_ID[wanted.name] and not native.exists(value, wanted.name) then
    return string.format("`%s` names the %s `%s`, which does not exist", field, wanted.name, value)
  end
  return nil
end

---@param subject table
---@param fields table<string, FieldType>
---@param given string The one field that needs no declaring: "id" or "type".
---@param open? string A pattern for further fields, which are functions.
---@return string? problem
local function first_problem(subject, fields, given, open)
  for field, value in pairs(subject) do
    if not fields[field] and field ~= given then
      if not (open and type(field) == "string" and field:find(open)) then
        return string.format("unknown field `%s`%s", tostring(field), values.suggest(field, fields))
      end
      local problem = check_field(field, value, "function")
      if problem then return problem end
    end
  end
  for field, field_type in pairs(fields) do
    local problem = check_field(field, subject[field], field_type)
    if problem then return problem end
  end
  return nil
end

-- Only a cache, by frozen table of fields.
local required_counts = {}

---@param fields table<string, FieldType>
---@return integer
local function count_required(fields)
  local count = 0
  for field, field_type in next, fields do
    if check_field(field, nil, field_type) then count = count + 1 end
  end
  if table.isfrozen(fields) then required_counts[fields] = count end
  return count
end

---Whether there is plainly no problem. Every command is checked, so this much has to be quick.
---@param subject table
---@param fields table<string, FieldType>
---@param given string
---@return boolean
local function is_plainly_right(subject, fields, given)
  local missing = required_counts[fields] or count_required(fields)
  for field, value in next, subject do
    local field_type = fields[field]
    if field_type == "integer" and type(value) == "number" and value % 1 == 0 then
      missing = missing - 1
    elseif field_type then
      if check_field(field, value, field_type) then return false end
      if not parsed_types[field_type].optional then missing = missing - 1 end
    elseif field ~= given then
      return false
    end
  end
  return missing == 0
end

---@param subject table
---@param fields table<string, FieldType>
---@param given string
---@param open? string
---@return string? problem
function values.check_fields(subject, fields, given, open)
  return not is_plainly_right(subject, fields, given) and first_problem(subject, fields, given, open) or nil
end

return values
