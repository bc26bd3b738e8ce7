-- The registry of attack types. Each picks the cells that a unit strikes.
local rl = require("riftloom")

---@class AttackType: Definition
---@field name string A locale key.
---@field description string A locale key.
---@field icon string
---@field magical? boolean Uses magic damage and magic resistance.
---@field projectile? string
---@field sound? string As it is loosed.
---@field aim fun(striker: UnitStats, defender: Squad): integer A mask of the defender's cells.

---@class AttackRegistry: Registry
---@field define fun(self: AttackRegistry, definition: AttackType): AttackType
local attacks = rl.registry("tinker:attack", {
  fields = {
    name = "text",
    description = "text",
    icon = "sprite",
    magical = "boolean?",
    projectile = "sprite?",
    sound = "sound?",
    aim = "function",
  },
})

return attacks
