-- The game's constants: data/rules.ron.
local rl = require("riftloom")

return rl.get("funcy:rules", "funcy:standard")
