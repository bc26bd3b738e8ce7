-- The registries of the scripts behind skills, staves, items, terrain and objectives.
local params = require("core.lib.params")
local rl = require("riftloom")

---Each function also gets `skill`, the `emblem:skill` record that holds its figures.
---@class SkillEffect: Definition
---@field prepare? fun(side: Side, skill: any, battle: EmblemBattle) Changes its owner's side of a forecast.
---@field face? fun(side: Side, skill: any, foe: Side) The same, once both sides are prepared.
---@field aura? fun(side: Side, skill: any) The same for each ally within the skill's range.
---@field range? fun(weapon: any, skill: any): integer Added to the longest range of its owner's attacks.
---@field on_attack? fun(volley: Volley, skill: any) Its owner's turn in a combat has come.
---@field on_hit? fun(strike: Strike, skill: any)
---@field on_struck? fun(strike: Strike, skill: any) A hit is about to hurt its owner.
---@field on_lethal? fun(strike: Strike, skill: any) A hit is about to kill its owner.
---@field on_phase? fun(battle: EmblemBattle, unit: Unit, skill: any) Its owner's phase begins.
---@field on_acted? fun(battle: EmblemBattle, unit: Unit, skill: any) Its owner has used its action, other than to wait.
---@field on_death? fun(battle: EmblemBattle, unit: Unit, skill: any, death: Death) Its owner has left the map.
---@field can_target? fun(battle: EmblemBattle, unit: Unit, target: Unit, skill: any): boolean Makes it an action on an ally in range.
---@field perform? fun(battle: EmblemBattle, unit: Unit, target: Unit, skill: any)

---@class StaffEffect: Definition
---@field harms? boolean It is aimed at foes.
---@field params? Params
---@field can_target fun(battle: EmblemBattle, unit: Unit, target: Unit, params: Params): boolean
---@field preview fun(unit: Unit, target: Unit, staff: any, params: Params): string, table A locale key and its values.
---@field apply fun(battle: EmblemBattle, unit: Unit, target: Unit, staff: any, params: Params)

---@class ItemEffect: Definition
---@field params? Params
---@field cures? boolean It can be used by a unit that is asleep or berserk.
---@field check fun(unit: Unit, params: Params, battle: EmblemBattle?): Refusal? There is no battle between battles.
---@field apply fun(unit: Unit, item: any, params: Params, battle: EmblemBattle?)

---@class TerrainEffect: Definition
---@field params? Params
---@field on_cross? fun(battle: EmblemBattle, cell: Cell, params: Params, unit: Unit) A unit walks on to the cell.
---@field on_stop? fun(battle: EmblemBattle, cell: Cell, params: Params, unit: Unit) A unit ends its move there.
---@field on_wait? fun(battle: EmblemBattle, cell: Cell, params: Params, unit: Unit) A player's unit waits there.
---@field on_phase_start? fun(battle: EmblemBattle, cells: Cell[], params: Params, side: string) Once for all its cells.
---@field on_phase_end? fun(battle: EmblemBattle, cells: Cell[], params: Params, side: string) Once for all its cells.

---Whatever the objective, the battle is lost when the leader or the whole party falls.
---@class Objective: Definition
---@field name string A locale key, which may use the parameters as placeholders.
---@field description? string The same, for how it is won.
---@field params? Params
---@field outcome fun(battle: EmblemBattle, params: Params): "victory"|"defeat"|nil Asked after every action and phase.
---@field goal? string The tag of the terrain that it is about.
---@field action? string A locale key: what a unit standing on the goal can do.
---@field check? fun(battle: EmblemBattle, unit: Unit): Refusal?
---@field apply? fun(battle: EmblemBattle, unit: Unit)

local OPTIONAL = "function?"

---@param id string
---@param fields table<string, string>
---@return Registry
local function with_params(id, fields)
  fields.params = "table?"
  return rl.registry(id, { fields = fields, check_use = params.check })
end

local effects = {}

effects.skills = rl.registry("emblem:skill_effect", {
  fields = {
    prepare = OPTIONAL,
    face = OPTIONAL,
    aura = OPTIONAL,
    range = OPTIONAL,
    on_attack = OPTIONAL,
    on_hit = OPTIONAL,
    on_struck = OPTIONAL,
    on_lethal = OPTIONAL,
    on_phase = OPTIONAL,
    on_acted = OPTIONAL,
    on_death = OPTIONAL,
    can_target = OPTIONAL,
    perform = OPTIONAL,
  },
})
effects.staves = with_params(
  "emblem:staff_effect",
  { harms = "boolean?", can_target = "function", preview = "function", apply = "function" }
)
effects.items = with_params("emblem:item_effect", { cures = "boolean?", check = "function", apply = "function" })
effects.terrain = with_params("emblem:terrain_effect", {
  on_cross = OPTIONAL,
  on_stop = OPTIONAL,
  on_wait = OPTIONAL,
  on_phase_start = OPTIONAL,
  on_phase_end = OPTIONAL,
})
effects.objectives = with_params("emblem:objective", {
  name = "text",
  description = "text?",
  outcome = "function",
  goal = "string?",
  action = "text?",
  check = OPTIONAL,
  apply = OPTIONAL,
})

---The script that a record names, and its parameters.
---@param registry Registry
---@param use {id: string, params: Params?}
---@return any script
---@return Params params
function effects.resolve(registry, use)
  local script = registry:get(use.id)
  return script, params.merge(script.params, use.params)
end

return effects
