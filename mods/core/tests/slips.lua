local slips = require("core.lib.slips")
local t = require("riftloom.test")

t.case("a field must be known, and of its type", function()
  local types = { cost = "number or function", cooldown = "number" }
  t.equal(slips.fields({ cost = print, cooldown = 2 }, types), nil)
  t.contains(slips.fields({ cooldwon = 2 }, types) or "", "did you mean `cooldown`?")
  t.contains(slips.fields({ cost = "50" }, types) or "", "needs a number or function as its `cost`, not a string")
end)

t.case("a misspelt reaction is refused, and a game's own is not", function()
  t.contains(slips.reactions({ on_entre = print }) or "", "did you mean `on_enter`?")
  t.contains(slips.reactions({ on_damage = print }) or "", "did you mean `on_damaged`?")
  t.contains(slips.reactions({ on_hits = print }) or "", "did you mean `on_hit`?")
  t.equal(slips.reactions({ on_hit = print, on_depth = print }), nil)
  t.equal(slips.reactions({ on_turn = print, on_turn_end = print, on_burn = print, on_placed = print }), nil)
end)

t.case("a parameter that is an id is given in full, and a summons needs its minion", function()
  local check, summon = require("core.lib.params").check, require("core.lib.behaviours"):get("core:summon")
  t.contains(check(summon, {}) or "", "as its `minion`")
  t.contains(check(summon, { params = { minion = "rat" } }) or "", 'not "rat"')
  local script = { id = "a:b", params = { says = "core:passed" } }
  t.contains(check(script, { params = { says = "passed_unhurt" } }) or "", "must be a full id, `mod:passed_unhurt`")
  t.equal(check(script, { params = { says = "core:passed_unhurt" } }), nil)
end)
