local t = require("riftloom.test")
local testing = require("emblem.lib.testing")

t.case("digits place the fighters, who keep their numbers as they move and fall", function()
  local field = testing.field({ rows = { "1f..", "2..3" }, party = { {}, "emblem:lord_a" }, enemies = { { hp = 1 } } })
  t.equal({ field:fighter(2).cell, field:battle().data.map.tiles[2] }, { field:cell(1, 2), "emblem:forest" })
  field:move(1, 4, 1)
  field:force({ 0, 99 })
  field:attack(1, 3)
  t.equal({ field:fighter(1).cell, field:fighter(3) }, { 4 })
end)

t.case("a slip in a field is named", function()
  for message, spec in pairs({
    ["did you mean `enemies`"] = { rows = { "1" }, enemeis = {} },
    ["did you mean `weapons`"] = { rows = { "1" }, party = { { weapon = {} } } },
    ["`stats` cannot set `speed`"] = { rows = { "1" }, party = { { stats = { speed = 1 } } } },
    ["fighter 2 needs its digit"] = { rows = { "1." }, party = { {}, {} } },
    ["there is no fighter 2"] = { rows = { "12" }, party = { {} } },
    ["on the map twice"] = { rows = { "11" }, party = { {} } },
    ["`?` in row 1 is not in the legend"] = { rows = { "1?" }, party = { {} } },
  }) do
    t.fails(function()
      testing.field(spec)
    end, message)
  end
end)

t.case("a boss that is arranged past the end of its phase enters the next", function()
  local field = testing.field({ rows = { "1....2" }, party = { {} }, enemies = { "emblem:ysmay" } })
  field:arrange(function(battle)
    battle:set_health(field:fighter(2), 1)
  end)
  t.equal(field:fighter(2).mind.phase, "gallop")
end)
