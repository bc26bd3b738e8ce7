-- The scripts behind a battle's modifiers.
local params = require("core.lib.params")
local rl = require("riftloom")

---@class Condition: Definition
---@field params? Params
---@field on_arrayed? fun(battle: TinkerBattle, params: any) The enemy is on the map, and the player is yet to deploy.
---@field on_round? fun(battle: TinkerBattle, params: any) A round begins.

---@class ConditionRegistry: Registry
---@field define fun(self: ConditionRegistry, definition: Condition): Condition
local conditions = rl.registry("tinker:condition", {
  fields = { params = "table?", on_arrayed = "function?", on_round = "function?" },
  check_use = params.check,
})

---@param battle TinkerBattle
---@param moment "on_arrayed"|"on_round"
function conditions.run(battle, moment)
  for _, id in ipairs(battle.data.force.modifiers) do
    local use = rl.get("tinker:modifier", id).script
    local script = use and conditions:get(use.id)
    if script and script[moment] then script[moment](battle, params.merge(script.params, use.params)) end
  end
end

return conditions
