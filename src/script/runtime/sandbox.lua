-- Turns the real globals into what a mod may see, before any mod loads: nothing that reaches outside, nothing that
-- differs between processes, and no work that the step budget cannot count. `tests/engine/sandbox.rs` pins it.
local native = require("runtime.native")

-- selene: allow(global_usage)
---@type table<string, any>
local globals = _G
local charge = native.charge
local raw_next, raw_pcall, raw_xpcall, raw_tostring = next, pcall, xpcall, tostring
local raw_setmetatable, raw_sort, raw_format = setmetatable, table.sort, string.format

-- stylua: ignore
local KEPT = {
  "assert", "bit32", "error", "getmetatable", "math", "rawequal", "rawget", "rawlen", "rawset", "select",
  "string", "table", "tonumber", "type", "unpack", "utf8",
}
local KEY_RANK = { boolean = 1, number = 2, string = 3 }
local ITEMS_PER_STEP = 4
local BYTES_PER_STEP = 8
local SHORT_LIST = 64

---@class Sandbox
---@field hook_depth integer How many hooks are running. It is kept here so that `pcall` can put it back.
---@field on_print? function Takes the place of `print`, for the console.
local sandbox = { hook_depth = 0 }

---@param a boolean|number|string
---@param b boolean|number|string
---@return boolean
local function precedes(a, b)
  if type(a) ~= type(b) then return KEY_RANK[type(a)] < KEY_RANK[type(b)] end
  if type(a) == "boolean" then return b and not a end
  return a < b
end

---@param source any
---@param caller string
local function expect_table(source, caller)
  if type(source) ~= "table" then error(raw_format("`%s` needs a table, not %s", caller, type(source))) end
end

---@param key any
local function expect_ordered(key)
  if not KEY_RANK[type(key)] then
    error(raw_format("a table with a %s as a key has no fixed order; key it by id, or keep a list", type(key)))
  end
end

---@param source table
---@return any[]
function sandbox.sorted_keys(source)
  local keys, count, first_type, uniform = {}, 0, nil, true
  for key in raw_next, source do
    count = count + 1
    keys[count] = key
    if type(key) ~= first_type then
      expect_ordered(key)
      uniform = uniform and not first_type and type(key) ~= "boolean"
      first_type = first_type or type(key)
    end
  end
  if count > SHORT_LIST / 4 then charge(count * 4) end
  raw_sort(keys, not uniform and precedes or nil)
  return keys
end

local replaced = {}

local next_item = ipairs({})

-- It does what Luau's own does, but a call of Lua costs half of what a call of C does, and most lists are short.
---@param list table
---@return function next_item
---@return table list
---@return integer first
function replaced.ipairs(list)
  if type(list) ~= "table" then expect_table(list, "ipairs") end
  return next_item, list, 0
end

-- It returns the closure alone: given the table too, Luau would walk it in its raw order.
---@param source table
---@return fun(): any, any
function replaced.pairs(source)
  expect_table(source, "pairs")
  local keys, index = sandbox.sorted_keys(source), 0
  return function()
    while index < #keys do
      index = index + 1
      local value = source[keys[index]]
      if value ~= nil then return keys[index], value end
    end
    return nil
  end
end

---@param source table
---@param after any
---@return any key
---@return any value
function replaced.next(source, after)
  if type(source) ~= "table" then expect_table(source, "next") end
  local found = nil
  for key in raw_next, source do
    expect_ordered(key)
    if (after == nil or precedes(after, key)) and (found == nil or precedes(key, found)) then found = key end
  end
  if found == nil then return nil end
  return found, source[found]
end

-- `loops.rs` wraps the subject of every `for ... in` in this, since Luau would walk a bare table in its raw order.
---@param subject any
---@param ... any
---@return any ...
function replaced.__ordered(subject, ...)
  if type(subject) ~= "table" then return subject, ... end
  local metatable = getmetatable(subject)
  if type(metatable) == "table" and (metatable.__iter or metatable.__call) then return subject, ... end
  return replaced.pairs(subject)
end

---@param value any
---@return string
function replaced.tostring(value)
  local kind = type(value)
  local metatable = kind == "table" and getmetatable(value)
  if kind == "function" or (kind == "table" and not (type(metatable) == "table" and metatable.__tostring)) then
    return kind
  end
  return raw_tostring(value)
end

---@param ... any
function replaced.print(...)
  if sandbox.on_print then return sandbox.on_print(...) end
  local parts = {}
  for index = 1, select("#", ...) do
    parts[index] = replaced.tostring((select(index, ...)))
  end
  native.print(table.concat(parts, " "))
end

---@param target table
---@param metatable table?
---@return table
function replaced.setmetatable(target, metatable)
  if type(metatable) == "table" and rawget(metatable, "__mode") then
    error("weak tables are not available: what they hold depends on the garbage collector")
  end
  return raw_setmetatable(target, metatable)
end

-- Whether memory runs out depends on the collector, so no script may carry on from it.
---@param hook_depth integer
---@param ok boolean
---@param ... any
---@return boolean ok
---@return any ...
local function caught(hook_depth, ok, ...)
  if not ok and ... == "not enough memory" then error(..., 0) end
  sandbox.hook_depth = hook_depth
  return ok, ...
end

---@param ... any
---@return boolean ok
function replaced.pcall(...)
  return caught(sandbox.hook_depth, raw_pcall(...))
end

---@param body function
---@param handler function
---@param ... any
---@return boolean ok
function replaced.xpcall(body, handler, ...)
  local function guarded(problem)
    if problem == "not enough memory" then return problem end
    return handler(problem)
  end
  return caught(sandbox.hook_depth, raw_xpcall(body, guarded, ...))
end

---Makes a library function pay for work that allocates nothing. Allocation is charged in `budget.rs`.
---@param library table<string, function>
---@param names string[]
---@param cost fun(...: any): number
local function meter(library, names, cost)
  for _, name in ipairs(names) do
    local original = library[name]
    library[name] = function(...)
      local steps = cost(...)
      if steps > 16 then charge(steps) end
      return original(...)
    end
  end
end

---@param list any
---@return number
local function per_item(list)
  return type(list) == "table" and #list / ITEMS_PER_STEP or 0
end

---@param text any
---@return number
local function per_byte(text)
  return type(text) == "string" and #text / BYTES_PER_STEP or 0
end

-- These are in most hot loops, so a short list goes straight through.
local raw_clear, raw_find, raw_insert, raw_remove = table.clear, table.find, table.insert, table.remove

---@param list any
---@param first any The place from which items are searched or shifted, if it is a number.
local function pay_from(list, first)
  if type(first) == "number" then charge((#list - first) / ITEMS_PER_STEP) end
end

function globals.table.clear(list)
  if type(list) == "table" and #list > SHORT_LIST then pay_from(list, 0) end
  raw_clear(list)
end

function globals.table.find(list, wanted, first)
  if type(list) == "table" and #list > SHORT_LIST then pay_from(list, 0) end
  return raw_find(list, wanted, first)
end

function globals.table.remove(list, place)
  if type(list) == "table" and #list > SHORT_LIST then pay_from(list, place) end
  return raw_remove(list, place)
end

function globals.table.insert(list, ...)
  if type(list) == "table" and #list > SHORT_LIST then pay_from(list, (...)) end
  return raw_insert(list, ...)
end

meter(globals.table, { "concat" }, per_item)
meter(globals.table, { "sort" }, function(list)
  return per_item(list) * 64
end)
meter(globals.table, { "move" }, function(_, first, last)
  return ((tonumber(last) or 0) - (tonumber(first) or 0)) / ITEMS_PER_STEP
end)
meter(globals.string, { "split", "lower", "upper", "reverse" }, per_byte)
meter(globals.string, { "find", "match", "gmatch", "gsub" }, function(text, pattern)
  return per_byte(text) * (1 + per_byte(pattern) / BYTES_PER_STEP)
end)
meter(globals.string, { "rep" }, function(_, count)
  return (tonumber(count) or 0) / BYTES_PER_STEP
end)
meter(globals.utf8, { "len", "offset" }, per_byte)
meter(globals, { "tonumber" }, per_byte)
meter(globals, { "unpack" }, per_item)
globals.table.unpack = globals.unpack

-- `%*`, which string interpolation compiles to, would print a table's address.
---@param template string
---@param ... any
---@return string
function globals.string.format(template, ...)
  if type(template) ~= "string" or not template:find("%*", 1, true) then return raw_format(template, ...) end
  local values = table.pack(...)
  for index = 1, values.n do
    if type(values[index]) ~= "number" then values[index] = replaced.tostring(values[index]) end
  end
  return raw_format(template, table.unpack(values, 1, values.n))
end

for _, name in ipairs({ "foreach", "foreachi", "getn", "maxn" }) do
  globals.table[name] = nil
end
globals.math.random, globals.math.randomseed = nil, nil

for _, name in ipairs(KEPT) do
  replaced[name] = globals[name]
end
for name in raw_next, table.clone(globals) do
  globals[name] = nil
end
for name, value in raw_next, replaced do
  globals[name] = value
end
-- selene: allow(incorrect_standard_library_use)
for _, library in ipairs({ bit32, math, string, table, utf8, getmetatable("") }) do
  if not table.isfrozen(library) then table.freeze(library) end
end

sandbox.globals = globals
return sandbox
