local list = require("core.lib.list")
local t = require("riftloom.test")

t.case("the least of a list is the first of the cheapest, and has a cost", function()
  t.equal(list.least({ 5, 6, 7, 8 }, { [6] = 2, [7] = 1, [8] = 1, [9] = 0 }), 7)
  t.equal(list.least({ 5 }, {}), nil)
end)
