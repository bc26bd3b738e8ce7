-- The registry of the steps that templates draw maps with.
local params = require("core.lib.params")
local rl = require("riftloom")

---@class MapStep: Definition
---@field params? Params
---@field run fun(draft: Draft, params: Params)

---@class MapStepRegistry: Registry
---@field define fun(self: MapStepRegistry, definition: MapStep): MapStep
local map_steps =
  rl.registry("emblem:map_step", { fields = { params = "table?", run = "function" }, check_use = params.check })

return map_steps
