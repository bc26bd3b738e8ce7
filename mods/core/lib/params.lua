--!optimize 2
-- The tunable values of a script. The script gives each a default; RON overrides some.
local rl = require("riftloom")

local NONE = table.freeze({})
local ID = "^[%l%d_]+:[%w_/.]+$"

local params = {}

---@alias Params table<string, any>

---Merges of content with a script's defaults. Both are frozen, so a merge never goes stale.
---@type table<Params, {defaults: Params, merged: Params}>
local remembered = {}
---@type table<Params, string[]>
local known_names = {}

---@param defaults Params
---@return string[]
local function names_of(defaults)
  local names = known_names[defaults]
  if names then return names end
  names = {}
  for name in pairs(defaults) do
    names[#names + 1] = name
  end
  if table.isfrozen(defaults) then known_names[defaults] = names end
  return names
end

---@param defaults? Params
---@param overrides? Params
---@return Params merged Do not change it.
function params.merge(defaults, overrides)
  if not overrides or not defaults then return overrides or defaults or NONE end
  local known = remembered[overrides]
  if known and known.defaults == defaults then return known.merged end
  local merged, names = table.clone(defaults), names_of(defaults)
  for index = 1, #names do
    local value = overrides[names[index]]
    if value ~= nil then merged[names[index]] = value end
  end
  if table.isfrozen(defaults) and table.isfrozen(overrides) then
    remembered[overrides] = { defaults = defaults, merged = table.freeze(merged) }
  end
  return merged
end

---The script that a record names, and its parameters.
---@param registry Registry
---@param use {id: string, params: Params?}
---@return any script
---@return Params params
function params.resolve(registry, use)
  local script = registry:get(use.id)
  local defaults, overrides = script.params, use.params
  return script, overrides and params.merge(defaults, overrides) or defaults or NONE
end

---Checks the `params` with which RON or a boss names a script. It fits a registry's `check_use`.
---@param script {id: string, params: Params?, check_params: (fun(params: Params): string?)?}
---@param use? {params: Params?}
---@return string? problem
function params.check(script, use)
  local defaults = script.params or {}
  for name, value in pairs(use and use.params or {}) do
    if defaults[name] == nil then
      return string.format("`%s` has no parameter `%s`%s", script.id, name, rl.suggest(tostring(name), defaults))
    elseif type(value) ~= type(defaults[name]) then
      local wanted = type(defaults[name])
      return string.format("parameter `%s` of `%s` must be a %s, not a %s", name, script.id, wanted, type(value))
    elseif type(value) == "string" and value:find(ID) and not rl.exists(value) then
      return string.format("parameter `%s` of `%s` names `%s`, which does not exist", name, script.id, value)
    elseif type(value) == "string" and defaults[name]:find(ID) and value ~= "" and not value:find(":") then
      return string.format("parameter `%s` of `%s` must be a full id, `mod:%s`", name, script.id, value)
    end
  end
  local problem = script.check_params and script.check_params(params.merge(defaults, use and use.params))
  return problem and string.format("`%s` %s", script.id, problem)
end

return params
