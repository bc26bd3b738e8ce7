local classes = require("emblem.lib.classes")
local graves = require("emblem_rift.lib.graves")
local support = require("emblem.tests.support")
local t = require("riftloom.test")

local ORACLE = { 1, class = "oracle", weapons = { "iron_light" } }

-- Unit 1 has just slain zombie 3 on cell 2. Unit 2 stands by.
local function slain(class, slayer)
  local zombie = { 2, class = "emblem_rift:" .. class, hp = 31, left = 1, weapons = {}, tactic = "hold_post" }
  local field = support.field({
    party = { table.clone(slayer or { 1, str = 40 }), { 4 } },
    enemies = { zombie, support.dummy(12) },
  })
  return field, field:attack(1, 3)
end

t.case("a Wight beats a Revenant in every combat stat, most in SKL and SPD", function()
  local wight, revenant = classes.bases("emblem_rift:wight"), classes.bases("emblem_rift:revenant")
  local least = math.min(wight.skl - revenant.skl, wight.spd - revenant.spd)
  for _, stat in ipairs({ "hp", "str", "mag", "def", "res", "lck" }) do
    local lead = wight[stat] - revenant[stat]
    t.equal(lead > 0 and lead < least, true, stat)
  end
end)

t.case("a Wight's claws and bolt are magical, at ranges 1 and 2", function()
  for distance, unit in ipairs({ "emblem_rift:wight", "emblem_rift:wight_caster" }) do
    t.equal(support.duel({}, { 1 + distance, unit = unit }):forecast(1, 2).counter.magical, true)
    t.equal(support.duel({}, { 4 - distance, unit = unit }):forecast(1, 2).counter.strikes, 0)
  end
end)

t.case("a zombie rises at the end of the second turn after its death, with its HP rounded up", function()
  for class, hp in pairs({ revenant = 16, wight = 24 }) do
    local field = slain(class)
    field:end_turn(2)
    t.equal(field:unit(3), nil)
    t.contains(field.run:screen(), "Grave")
    field:end_turn()
    t.equal({ field:unit(3).cell, field:unit(3).hp }, { 2, hp })
  end
end)

t.case("standing on a grave delays the rising", function()
  local field = slain("wight")
  field:move(2, 2)
  field:end_turn(3)
  t.equal(field:unit(3), nil)
  field:move(2, 4)
  field:end_turn()
  t.equal(field:unit(3).cell, 2)
end)

t.case("waiting on a grave destroys it, for no XP", function()
  local field = slain("wight")
  field:move(2, 2)
  t.equal(#t.events(field:order(2, "wait"), "emblem:xp_gained"), 0)
  t.equal(#graves.all(field:battle()), 0)
end)

t.case("Light triples its damage, and its kill is final", function()
  for _, class in ipairs({ "revenant", "wight" }) do
    local field, events = slain(class, ORACLE)
    t.equal(support.strikes(events), "a42")
    t.equal(#graves.all(field:battle()), 0)
  end
end)

t.case("only the first kill pays, and the second is final", function()
  local field, events = slain("revenant")
  t.equal(t.events(events, "emblem:xp_gained")[1].xp, 50)
  field:end_turn(3)
  local award = t.events(field:attack(1, 3), "emblem:xp_gained")[1]
  t.equal({ award.xp, award.note }, { 0, "emblem_rift:already_defeated" })
  t.equal({ #graves.all(field:battle()), #field.run:data().kills, field:unit(1).xp }, { 0, 1, 50 })
end)

t.case("a grave does not hold up a rout", function()
  local field =
    support.field({ objective = "rout", party = { { 1 } }, enemies = { { 2, class = "emblem_rift:wight", left = 1 } } })
  field:attack(1, 2)
  t.equal(field:outcome(), "victory")
end)

t.case("a Revenant is tough, strong and clumsy, with MOV 4 and built-in physical claws at range 1", function()
  local revenant, fighter = classes.bases("emblem_rift:revenant"), classes.bases("emblem:fighter")
  t.equal(revenant.hp > fighter.hp and revenant.str >= fighter.str, true)
  t.equal(revenant.skl < fighter.skl and revenant.spd < fighter.spd and revenant.res < fighter.res, true)
  local forecast = support.duel({}, { unit = "emblem_rift:revenant" }):forecast(1, 2)
  local claws = forecast.defender.weapon
  t.equal({ revenant.mov, forecast.counter.magical }, { 4, false })
  t.equal({ claws.range, claws.source }, { { min = 1, max = 1 }, "natural" })
end)
