-- Checks the path rules of every floor over 1,000 seeds: `riftloom eval tinker mods/tinker/tools/floors.lua --long`.
return { seeds = 1000, shares = require("tinker.tests.paths")(1000) }
