-- The registry of behaviours. A behaviour does one thing: it proposes an action, or passes.
local params = require("core.lib.params")
local rl = require("riftloom")
local slips = require("core.lib.slips")

---Besides these fields, any `on_...` function is a reaction: `function(battle, me, params, memory, details)`.
---`core` calls `on_turn` and `on_turn_end` for the fighter's side; games call `on_damaged`, `on_hit` and `on_death`.
---@class Behaviour: Definition
---@field params? Params Every parameter, with its default.
---@field check_params? fun(params: any): string? Asked of each use, at load. Its problem follows the id, as in "needs a `minion`".
---@field propose? fun(battle: any, me: any, params: any, memory: any): any, string? Changes nothing. Returns a command; or a plan, if there is a `perform`; or nil to pass, and perhaps the locale key of why, which can name its parameters.
---@field perform? fun(battle: any, me: any, params: any, memory: any, plan: any) Carries out a move that the game has no command for.
---@field free? boolean Performing does not use up the fighter's action.
---@field [string] any

---One line of a fighter's list of behaviours. In Lua a bare id will do.
---@class BehaviourUse
---@field id string
---@field params? Params|fun(boss_params: any): Params
---@field cooldown? integer It acts at most once in this many turns.
---@field uses? integer It acts at most this often; for a boss, in each phase.

---@class BehaviourRegistry: Registry
---@field define fun(self: BehaviourRegistry, definition: Behaviour): Behaviour
local behaviours = rl.registry("core:behaviour", {
  reached_by = "id",
  fields = {
    params = "table?",
    check_params = "function?",
    propose = "function?",
    perform = "function?",
    free = "boolean?",
  },
  open = "^on_",
  check = slips.reactions,
  check_use = params.check,
})

return behaviours
