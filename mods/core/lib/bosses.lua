-- The registry of bosses. A boss is a list of phases, which only ever go forward.
local behaviours = require("core.lib.behaviours")
local list = require("core.lib.list")
local params = require("core.lib.params")
local rl = require("riftloom")
local slips = require("core.lib.slips")

---Besides these fields, any `on_...` function is a reaction, as for a behaviour; its memory lasts for the phase.
---@class Phase
---@field id string
---@field name? string A locale key. A phase with a name is announced as it begins.
---@field description? string A locale key: what the player should know about it. It may use the boss's parameters.
---@field sprite? string How the boss looks in it.
---@field behaviours (string|BehaviourUse)[] In order of priority.
---@field ends_when? fun(battle: any, me: any, params: any): boolean Asked after every action. The last phase has none.
---@field on_enter? fun(battle: any, me: any, params: any, memory: any) Runs once, and not again after a load or a reload.
---@field [string] any

---Any `on_...` function is a reaction in every phase, with a memory that lasts for the fight.
---@class Boss: Definition
---@field params? Params Every parameter, with its default.
---@field phases Phase[]
---@field [string] any

local PHASE_FIELDS = list.to_set({ "id", "name", "description", "sprite", "behaviours", "ends_when" })
local USE_FIELDS = { id = "string", params = "table or function", cooldown = "number", uses = "number" }

---@param boss Boss
---@param use string|BehaviourUse
---@return string? problem
local function check_behaviour(boss, use)
  local id = type(use) == "table" and use.id or tostring(use)
  local behaviour = behaviours:find(id)
  if not behaviour then
    local ids = list.map(behaviours:list(), function(known)
      return known.id
    end)
    return string.format("there is no behaviour `%s`%s", id, rl.suggest(id, list.to_set(ids)))
  end
  local problem = type(use) == "table" and slips.fields(use, USE_FIELDS)
  if problem then return string.format("the use of `%s` %s", id, problem) end
  local given = type(use) == "table" and use.params or nil
  if type(given) == "function" then given = given(boss.params or {}) end
  return params.check(behaviour, { params = given })
end

---@param boss Boss
---@param phase Phase
---@param is_last boolean
---@return string? problem
local function check_phase(boss, phase, is_last)
  for field, value in pairs(phase) do
    if not PHASE_FIELDS[field] and not (tostring(field):find("^on_") and type(value) == "function") then
      return string.format("unknown field `%s`%s", field, rl.suggest(tostring(field), PHASE_FIELDS))
    end
  end
  for _, field in ipairs({ "name", "description", "sprite" }) do
    if phase[field] and not rl.exists(phase[field], field == "sprite" and "sprite" or "text") then
      local advice = field == "sprite" and "" or "; it must be a locale key, with its text in `locale/en/`"
      return string.format("its %s `%s` does not exist%s", field, phase[field], advice)
    end
  end
  if type(phase.behaviours) ~= "table" then return "it needs a list of `behaviours`" end
  if not is_last and type(phase.ends_when) ~= "function" then
    return "it needs `ends_when`, since a phase follows it"
  end
  for _, use in ipairs(phase.behaviours) do
    local problem = check_behaviour(boss, use)
    if problem then return problem end
  end
  return slips.reactions(phase)
end

---@param boss Boss
---@return string? problem
local function check(boss)
  if #boss.phases == 0 then return "a boss needs at least one phase" end
  local seen = {}
  for index, phase in ipairs(boss.phases) do
    if type(phase) ~= "table" or type(phase.id) ~= "string" then return string.format("phase %d has no `id`", index) end
    if seen[phase.id] then return string.format("two phases are called `%s`", phase.id) end
    seen[phase.id] = true
    local problem = check_phase(boss, phase, index == #boss.phases)
    if problem then return string.format("phase `%s`: %s", phase.id, problem) end
  end
  return slips.reactions(boss)
end

---@class BossRegistry: Registry
---@field define fun(self: BossRegistry, definition: Boss): Boss
---@field get fun(self: BossRegistry, id: string): Boss
---@field change fun(self: BossRegistry, id: string, edit: fun(boss: Boss): Boss?)
local bosses = rl.registry("core:boss", {
  reached_by = "id",
  fields = { params = "table?", phases = "table" },
  open = "^on_",
  check = check,
  check_use = params.check,
})

---An `ends_when` for a phase that ends as the boss is worn down.
---@param parameter string The boss's parameter that holds a percentage of its hit points.
---@return fun(battle: Battle, me: Fighter, params: Params): boolean
function bosses.down_to(parameter)
  return function(battle, me, values)
    return battle:is_down_to(me, values[parameter])
  end
end

---@param boss Boss
---@param id string
---@return Phase? phase
---@return integer? index
function bosses.find_phase(boss, id)
  for index, phase in ipairs(boss.phases) do
    if phase.id == id then return phase, index end
  end
  return nil, nil
end

---For tools and reports.
---@param phase Phase
---@return string name Its locale key or, if it has no name, its id in words.
function bosses.phase_name(phase)
  return phase.name or (phase.id:gsub("_", " "):gsub("^%l", string.upper))
end

---Puts what `edit` returns in the place of one phase: the phase changed, others around it, or nothing.
---@param id string
---@param phase_id string
---@param edit fun(phase: Phase): Phase[]
function bosses:change_phase(id, phase_id, edit)
  local _, index = bosses.find_phase(bosses:get(id), phase_id)
  if not index then error(string.format("`%s` has no phase `%s`", id, phase_id), 2) end
  bosses:change(id, function(boss)
    for offset, phase in ipairs(edit(table.remove(boss.phases, index))) do
      table.insert(boss.phases, index + offset - 1, phase)
    end
  end)
end

return bosses
