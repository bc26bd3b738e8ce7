-- A scenario for each boss, and two crowds for measuring the monsters' AI.
local rl = require("riftloom")
local trials = require("funcy.lib.trials")

for _, boss in ipairs({ "bone_warden", "spider_matriarch", "slime_sovereign", "frost_knight", "forge_colossus" }) do
  if rl.records("funcy:monster")["funcy:" .. boss] then rl.scenarios:define(trials.boss("funcy:" .. boss)) end
end
rl.scenarios:define(trials.crowd(30))
rl.scenarios:define(trials.crowd(300))
