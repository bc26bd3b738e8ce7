-- Checks the map rules on many seeds of each theme, and returns the floors that break them:
--   riftloom eval funcy mods/funcy/tools/maps.lua --long [--input FILE.json]
-- One call has the steps for about 1,000 floors: 200 seeds of each theme, or 1,000 of the input's `theme`.
-- The input may also give `first` and `seeds`.
local audit = require("funcy.lib.map.audit")
local rl = require("riftloom")
local t = require("riftloom.test")

local input = ... or {}
local first, checked, faults = input.first or 1, {}, {}

for _, theme in ipairs(input.theme and { rl.get("funcy:theme", input.theme) } or rl.list("funcy:theme")) do
  checked[theme.id] = input.seeds or (input.theme and 1000 or 200)
  for seed = first, first + checked[theme.id] - 1 do
    local depth = theme.depths[1] + seed % (theme.depths[2] - theme.depths[1] + 1)
    local problem = audit.check(t.start({ scene = "funcy:floor", seed = seed, args = { depth = depth } }):data())
    faults[#faults + 1] = problem and { seed = seed, depth = depth, problem = problem }
  end
end

return { checked = checked, faults = faults }
