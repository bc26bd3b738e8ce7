-- A scenario for each of Tinker's own musters.
local musters = require("tinker.lib.musters")
local rl = require("riftloom")

for _, muster in ipairs(rl.list("tinker:muster")) do
  if muster.id:find("^tinker:") then rl.scenarios:define(musters.scenario(muster.id)) end
end
