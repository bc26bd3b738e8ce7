--!optimize 2
-- Named points at which one mod changes another's rules.
local context = require("runtime.context")
local sandbox = require("runtime.sandbox")
local values = require("runtime.values")

local DEEPEST = 48

---@class Listener
---@field call function
---@field order number
---@field scope string|false
---@field origin Origin

---@class HookPoint
---@field listeners Listener[]
---@field scoped table<string, Hook>
---@field gatherers function[] Each brings the listeners of one scope up to date.

local hooks = {}

---@type table<string, boolean>
local declared = {}
---@type table<string, HookPoint>
local points = {}
---@type Listener[]
local running = {}
---@type table<Listener, string>
local hook_of = {}

---@param id string
---@return HookPoint
local function point_of(id)
  points[id] = points[id] or { listeners = {}, scoped = {}, gatherers = {} }
  return points[id]
end

---The running listeners, up to the first that repeats.
---@return string
local function chain()
  local links, seen = {}, {}
  for depth = 1, sandbox.hook_depth do
    local listener = running[depth]
    links[depth] = string.format("%s (%s:%d)", hook_of[listener], listener.origin.file, listener.origin.line)
    if seen[listener] then break end
    seen[listener] = true
  end
  return table.concat(links, " -> ")
end

---@param beyond any An argument past the last that a hook passes on.
local function refuse(beyond)
  if beyond ~= nil then error("a hook passes at most five values: put more in a table") end
  error("hooks keep triggering each other: " .. chain())
end

---Arguments are named because `...` would double the cost of a call.
---@param point HookPoint
---@param scope? string
---@return Hook
local function new_hook(point, scope)
  local hook, heard, count = {}, {}, 0

  local function gather()
    count = 0
    for _, listener in ipairs(point.listeners) do
      if not listener.scope or listener.scope == scope then
        count, heard[count + 1] = count + 1, listener
      end
    end
  end
  gather()
  table.insert(point.gatherers, gather)

  function hook.fire(_, a, b, c, d, e, beyond)
    local depth = sandbox.hook_depth + 1
    if depth > DEEPEST or beyond ~= nil then refuse(beyond) end
    if count == 0 then return end
    sandbox.hook_depth = depth
    for index = 1, count do
      local listener = heard[index]
      running[depth] = listener
      listener.call(a, b, c, d, e)
    end
    sandbox.hook_depth = depth - 1
  end

  function hook.fold(_, value, b, c, d, e, beyond)
    local depth = sandbox.hook_depth + 1
    if depth > DEEPEST or beyond ~= nil then refuse(beyond) end
    sandbox.hook_depth = depth
    for index = 1, count do
      local listener = heard[index]
      running[depth] = listener
      local result = listener.call(value, b, c, d, e)
      if result ~= nil then value = result end
    end
    sandbox.hook_depth = depth - 1
    return value
  end

  function hook.is_heard()
    return #point.listeners > 0
  end

  function hook.within(_, ruleset)
    local scoped = point.scoped[ruleset]
    if scoped then return scoped end
    point.scoped[ruleset] = new_hook(point, ruleset)
    return point.scoped[ruleset]
  end

  return table.freeze(hook)
end

---@param id string
---@return Hook
function hooks.declare(id)
  context.claim(id, "`rl.hook`")
  if declared[id] then error(string.format("the hook `%s` is already declared", id)) end
  declared[id] = true
  return new_hook(point_of(id))
end

---@param id string
---@param listener function
---@param options? {order: number?, scope: string?}
function hooks.listen(id, listener, options)
  local origin = context.origin("`rl.on`")
  if type(id) ~= "string" or type(listener) ~= "function" then error("`rl.on` needs a hook's id and a function") end
  options = options or {}
  local problem = values.check_fields(options, { order = "number?", scope = "string?" }, "")
  if problem then error("the options of `rl.on`: " .. problem) end

  local added = { call = listener, order = options.order or 0, scope = options.scope or false, origin = origin }
  local all = point_of(id).listeners
  local place = #all + 1
  while place > 1 and all[place - 1].order > added.order do
    place = place - 1
  end
  table.insert(all, place, added)
  for _, gather in ipairs(point_of(id).gatherers) do
    gather()
  end
  hook_of[added] = id
  context.check_later(origin, function()
    return not declared[id] and string.format("there is no hook `%s`%s", id, values.suggest(id, declared)) or nil
  end)
end

return hooks
