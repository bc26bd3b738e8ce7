local support = require("emblem.tests.support")
local t = require("riftloom.test")

local dummy = support.dummy

t.case("a rout is won when no enemy stands, and leaving returns to the scene below", function()
  local field = support.field({ objective = "rout", party = { { 1 } }, enemies = { { 2, left = 1 } } })
  field:attack(1, 2)
  t.equal(field.run.game:legal(), { { type = "leave" } })
  t.contains(field.run:screen(), "Victory")
  field.run:submit({ type = "leave" })
  t.equal(field:outcome(), nil)
end)

t.case("defeating the boss wins whoever else stands", function()
  local field = support.field({
    objective = "defeat_boss",
    party = { { 1 } },
    enemies = { { 2, left = 1, boss = true }, dummy(9) },
  })
  field:attack(1, 2)
  t.equal(field:outcome(), "victory")
end)

t.case("a lord seizes the throne once the boss is dead", function()
  local field = support.field({
    rows = { "h.." },
    objective = "seize",
    party = { { 1, class = "exile" }, { 2 } },
    enemies = { { 3, left = 1, boss = true } },
  })
  t.equal(field:refusal(1, "objective"), "emblem:boss_stands")
  field:attack(2, 3)
  t.equal(field:outcome(), nil)
  field:order(1, "objective")
  t.equal(field:outcome(), "victory")
end)

t.case("surviving takes every one of the turns", function()
  local field = support.field({ params = { turns = 2 }, party = { { 1 } }, enemies = { dummy(9) } })
  field:end_turn()
  t.equal(field:outcome(), nil)
  field:end_turn()
  t.equal(field:outcome(), "victory")
end)

t.case("a defence is lost with the banner, and won by holding it", function()
  for x, outcome in ipairs({ "defeat", "victory" }) do
    local field = support.field({
      rows = { ".!.." },
      objective = "defend",
      params = { turns = 1 },
      party = { { x } },
      enemies = { { 4, weapons = {}, tactic = "storm_banner" } },
    })
    field:end_turn()
    t.equal(field:outcome(), outcome)
  end
end)

t.case("an escape is won when the last unit has left", function()
  local field =
    support.field({ rows = { ">...." }, objective = "escape", party = { { 1 }, { 2 } }, enemies = { dummy(5) } })
  t.equal(field:refusal(2, "objective"), "emblem:not_on_goal")
  field:order(1, "objective")
  t.equal(field:outcome(), nil)
  field:move(2, 1)
  field:order(2, "objective")
  t.equal(field:outcome(), "victory")
end)

t.case("only the leader's death loses the battle at once", function()
  for _, case in ipairs({ { "lord_a", "defeat" }, { "lord_b" } }) do
    local field = support.duel({ unit = case[1], left = 1 }, { hp = 99 })
    field:attack(1, 2)
    t.equal({ #field.run:data().fallen, field:outcome() }, { 1, case[2] })
  end
end)

t.case("a battle can be conceded only after 15 turns without progress, and the screen asks first", function()
  local field = support.field({ party = { { 1, weapons = {} } }, enemies = { support.dummy(12) }, objective = "rout" })
  field:end_turn(13)
  t.equal((field.run.game:check({ type = "concede" })), "emblem:no_deadlock")
  field:end_turn()
  t.contains(field.run:screen(), "Concede")
  field.run:input({ type = "concede" })
  t.contains(field.run:screen(), "Conceding loses the battle")
  field.run:input({ type = "cancel" })
  field.run:input({ type = "concede" })
  t.equal(field:outcome(), nil)
  field.run:input({ type = "concede" })
  t.equal(field:outcome(), "defeat")
end)
