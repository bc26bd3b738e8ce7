local support = require("emblem.tests.support")
local t = require("riftloom.test")

local dummy = support.dummy

t.case("terrain costs depend on the move type, and fliers cross water", function()
  local function reach(class, row)
    return #support
      .field({ rows = { row }, party = { { 1, class = class } }, enemies = { dummy(9) } }).run.game
      :legal("move")
  end
  t.equal(
    { reach("mercenary", ".fff....."), reach("cavalier", ".fff....."), reach("pegasus_knight", ".fff.....") },
    { 2, 2, 5 }
  )
  t.equal(
    { reach("mercenary", ".~......."), reach("pegasus_knight", ".~......."), reach("pegasus_knight", ".#.......") },
    { 0, 5, 0 }
  )
end)

t.case("allies can be passed but not stopped on, and enemies block", function()
  local field = support.field({ party = { { 1 }, { 2 } }, enemies = { dummy(4) } })
  t.equal({ field:can_reach(1, 2), field:can_reach(1, 3), field:can_reach(1, 5) }, { false, true, false })
end)

t.case("a move can be taken back until someone acts", function()
  local field = support.field({ party = { { 1 }, { 9 } }, enemies = { dummy(12) } })
  field:move(1, 3)
  t.equal(field:can_reach(1, 2), false)
  field:order(1, "take_back")
  t.equal(field:unit(1).cell, 1)
  field:move(1, 5)
  field:order(2, "wait")
  t.equal(field:refusal(1, "take_back"), "emblem:nothing_to_take_back")
end)

t.case("the enemy's phase follows the last action, and then a new turn", function()
  local field = support.field({ party = { { 1 } }, enemies = { { 12 } } })
  t.equal(field:refusal(2, "wait"), "emblem:not_your_unit")
  field:order(1, "wait")
  t.equal({ field:battle():turn(), field:unit(2).cell }, { 2, 8 })
end)

t.case("a fort heals less each turn", function()
  local field = support.field({ rows = { "n.." }, party = { { 1, hp = 60, left = 1 } }, enemies = { dummy(3) } })
  for _, hp in ipairs({ 7, 11, 13, 14, 14 }) do
    t.equal(field:unit(1).hp, hp)
    field:end_turn()
  end
end)

t.case("fog hides an enemy from the screen and from the legal commands", function()
  local mage = { 1, class = "mage", weapons = { "siege_tome" } }
  local field = support.field({ fog = true, party = { mage }, enemies = { { 5, class = "thief" } } })
  t.equal(#field.run.game:legal("attack"), 0)
  t.equal(field:can_reach(1, 5), true)
  t.equal(field.run:screen():find("Thief"), nil)
end)

t.case("walking into a hidden enemy stops the move for good", function()
  local field = support.field({ fog = true, party = { { 1 } }, enemies = { dummy(5) } })
  t.equal(#t.events(field:move(1, 5), "emblem:ambushed"), 1)
  t.equal(field:unit(1).cell, 4)
  t.equal(field:refusal(1, "take_back"), "emblem:nothing_to_take_back")
end)

t.case("a move in the fog is not reported", function()
  local field = support.field({ fog = true, party = { { 1 } }, enemies = { { 12 } } })
  t.equal(#t.events(field:end_turn(), "emblem:moved"), 0)
  t.equal(field:unit(2).cell, 8)
end)

t.case("the AI attacks the most wounded unit that it can reach", function()
  local field = support.field({ party = { { 4 }, { 9, left = 20 }, { 12, left = 1 } }, enemies = { { 5 } } })
  t.equal(t.events(field:end_turn(), "emblem:struck")[1].unit, field.ids[2])
end)

t.case("a sentry waits for a foe, or for a stalemate", function()
  local field = support.field({ party = { { 1 } }, enemies = { { 12, tactic = "sentry" } } })
  field:end_turn(2)
  t.equal(field:unit(2).cell, 12)
  field:end_turn()
  t.equal(field:unit(2).cell, 8)
end)

t.case("a unit that holds its post goes at most one step from it", function()
  local field = support.field({ party = { { 9 } }, enemies = { { 12, tactic = "hold_post" } } })
  t.equal(#t.events(field:end_turn(), "emblem:struck"), 0)
  field:move(1, 10)
  field:end_turn()
  t.equal(field:unit(2).cell, 11)
end)

t.case("a unit that is already where it wants to be says so", function()
  local field = support.field({ party = { { 1 } }, enemies = { { 12, tactic = "hold_post" } } })
  local function reason(id)
    local behaviour = require("core.lib.behaviours"):get(id)
    return select(2, behaviour.propose(field:battle(), field:unit(2), behaviour.params))
  end
  t.equal(reason("emblem:hold_post"), "emblem:passed_at_post")
  field:arrange(function(battle)
    require("emblem.lib.terrain").change(battle, { 12 }, "emblem:banner")
  end)
  t.equal(reason("emblem:storm_banner"), "emblem:passed_nearest_banner")
end)

t.case("harder modes bring more, stronger and better armed enemies", function()
  local function raiders(difficulty)
    local all = t.start({ scenario = "emblem:ford", difficulty = difficulty }):data().units
    return { #all, all[8].max_hp, all[5].weapons[1].id, all[1].max_hp }
  end
  t.equal(raiders(nil), { 8, 26, "emblem:iron_axe", 20 })
  t.equal(raiders("emblem:hard"), { 9, 28, "emblem:steel_axe", 20 })
  t.equal(raiders("emblem:lunatic"), { 10, 30, "emblem:steel_axe", 20 })
end)

t.case("the random bot brings a battle to its end", function()
  local run = t.start({ scenario = "emblem:ford" })
  run:play("random", 5000)
  t.equal(run.game:outcome() ~= nil, true)
end)
