-- Puts values into words for the lab's console, whatever they are.
local sandbox = require("runtime.sandbox")

local DEEPEST = 2
local MOST_ITEMS = 40
local MOST_INHERITED = 8

local console = {}

---@param value any
---@param depth integer
---@return string
local function describe(value, depth)
  if type(value) == "string" then return string.format("%q", value) end
  if type(value) ~= "table" then return tostring(value) end
  local keys, parts = sandbox.sorted_keys(value), {}
  if depth > DEEPEST and #keys > 0 then return "{…}" end
  for index = 1, math.min(#keys, MOST_ITEMS) do
    local key = keys[index]
    local name = type(key) == "string" and key:match("^[%a_][%w_]*$") or "[" .. describe(key, depth) .. "]"
    parts[index] = (key == index and "" or name .. " = ") .. describe(value[key], depth + 1)
  end
  if #keys > MOST_ITEMS then table.insert(parts, "…") end
  return "{" .. table.concat(parts, ", ") .. "}"
end

---@param is_print boolean Strings then go without their quotes.
---@param ... any
---@return string
local function line_of(is_print, ...)
  local parts = table.pack(...)
  for index = 1, parts.n do
    parts[index] = is_print and type(parts[index]) == "string" and parts[index] or describe(parts[index], 1)
  end
  return table.concat(parts, is_print and " " or ", ")
end

---@param chunk function
---@return string answer A line for each `print`, and one for its results if it has any.
function console.answer(chunk)
  local lines = {}
  sandbox.on_print = function(...)
    table.insert(lines, line_of(true, ...))
  end
  local results = line_of(false, chunk())
  sandbox.on_print = nil
  if results ~= "" then table.insert(lines, results) end
  return table.concat(lines, "\n")
end

---@param value any
---@return string[] names With those that it has through its metatables.
function console.field_names(value)
  local names = {}
  for _ = 0, MOST_INHERITED do
    for key in next, type(value) == "table" and value or {} do
      if type(key) == "string" and utf8.len(key) then table.insert(names, key) end
    end
    local metatable = getmetatable(value)
    value = type(metatable) == "table" and metatable.__index or nil
  end
  return names
end

return console
