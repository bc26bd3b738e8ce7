local t = require("riftloom.test")
local testing = require("tinker.lib.testing")

t.case("a drawn field takes moves, forced rolls and attacks", function()
  local field = testing.field({
    rows = { "1..2", "#^~." },
    party = { { units = { "tinker:warrior", "tinker:cleric" } } },
    enemies = { { units = { "tinker:knight" }, hp = 1 } },
  })
  t.contains(field.run:screen(), "#")
  field:move(1, 3)
  field:force({ 0, 99, 99 })
  field:attack(1, 2)
  t.equal({ field:fighter(1).cell, field:fighter(2) }, { 3 })
end)

t.case("an enemy has the mind of its faction or boss", function()
  local field = testing.field({
    rows = { "1....2", "......", ".....3" },
    party = { "tinker:ogre" },
    enemies = { { units = { "tinker:knight" }, faction = "tinker:orcs" }, { boss = "tinker:vanguard" } },
  })
  field:end_turn()
  t.equal({ field:fighter(2).cell < 6, field:fighter(3).mind.phase ~= nil }, { true, true })
end)
