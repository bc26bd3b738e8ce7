-- Gives the enemies of a corrupted region its title and tint.
local rl = require("riftloom")

rl.on("emblem:enemy_made", function(unit, _, region)
  local corruption = region["emblem_void:corruption"]
  if corruption then
    unit.title, unit.tint = corruption.title, corruption.tint
  end
end)
