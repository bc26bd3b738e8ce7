-- The registry of the generators that themes draw their floors with.
local params = require("core.lib.params")
local rl = require("riftloom")

---A generator carves open ground out of solid wall. Stairs, vaults and traps are added after it. A draft is thrown
---away unless it has at least 100 cells of `drafts.FLOOR`, each in reach of the others with no key and no risk.
---@class funcy.Generator: Definition
---@field params? Params Every parameter, with its default.
---@field carve fun(draft: funcy.Draft, params: any)

---@class funcy.GeneratorRegistry: Registry
---@field define fun(self: funcy.GeneratorRegistry, definition: funcy.Generator): funcy.Generator
local generators = rl.registry("funcy:generator", {
  fields = { params = "table?", carve = "function" },
  check_use = params.check,
})

return generators
