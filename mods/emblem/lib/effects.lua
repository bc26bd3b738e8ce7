-- The registries of the scripts behind staves, items, terrain and objectives.
local params = require("core.lib.params")
local rl = require("riftloom")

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
---@return any registry
local function with_params(id, fields)
  fields.params = "table?"
  return rl.registry(id, { fields = fields, check_use = params.check })
end

local effects = {}

---@class StaffEffectRegistry: Registry
---@field define fun(self: StaffEffectRegistry, definition: StaffEffect): StaffEffect
effects.staves = with_params(
  "emblem:staff_effect",
  { harms = "boolean?", can_target = "function", preview = "function", apply = "function" }
)

---@class ItemEffectRegistry: Registry
---@field define fun(self: ItemEffectRegistry, definition: ItemEffect): ItemEffect
effects.items = with_params("emblem:item_effect", { cures = "boolean?", check = "function", apply = "function" })

---@class TerrainEffectRegistry: Registry
---@field define fun(self: TerrainEffectRegistry, definition: TerrainEffect): TerrainEffect
effects.terrain = with_params("emblem:terrain_effect", {
  on_cross = OPTIONAL,
  on_stop = OPTIONAL,
  on_wait = OPTIONAL,
  on_phase_start = OPTIONAL,
  on_phase_end = OPTIONAL,
})

---@class ObjectiveRegistry: Registry
---@field define fun(self: ObjectiveRegistry, definition: Objective): Objective
effects.objectives = with_params("emblem:objective", {
  name = "text",
  description = "text?",
  outcome = "function",
  goal = "string?",
  action = "text?",
  check = OPTIONAL,
  apply = OPTIONAL,
})

return effects
