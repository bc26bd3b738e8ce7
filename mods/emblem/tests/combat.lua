local support = require("emblem.tests.support")
local t = require("riftloom.test")

local duel, strikes = support.duel, support.strikes

local function shown(numbers)
  return { numbers.damage, numbers.hit, numbers.crit, numbers.strikes }
end

t.case("damage, hit and crit come from stats, weapon and terrain", function()
  local field = support.field({
    rows = { ".f" },
    party = { { 1, skl = 9, lck = 2, weapons = { "killer_sword" } } },
    enemies = { { 2, def = 6, spd = 4, lck = 3 } },
  })
  t.equal(shown(field:forecast(1, 2).attack), { 11, 74, 31, 1 })
end)

t.case("tomes and light set MAG against RES, and terrain still guards", function()
  for _, case in ipairs({ { "mage", "iron_tome" }, { "oracle", "iron_light" } }) do
    local field = support.field({
      rows = { "..n" },
      party = { { 1, class = case[1], mag = 12, weapons = { case[2] } } },
      enemies = { { 3, def = 20, res = 5 } },
    })
    t.equal(field:forecast(1, 2).attack.damage, 9)
    t.equal(shown(field:forecast(1, 2).counter), { 0, 0, 0, 0 })
  end
end)

t.case("each side of the triangle uses its own mastery", function()
  local plain = duel({}, { class = "fighter", weapons = { "iron_axe" } }):forecast(1, 2)
  t.equal({ plain.attack.damage, plain.attack.accuracy, plain.counter.damage, plain.counter.hit }, { 16, 105, 16, 70 })
  local mastered = duel({ class = "swordmaster" }, { class = "general", weapons = { "iron_axe" } }):forecast(1, 2)
  t.equal({ mastered.attack.damage, mastered.attack.accuracy, mastered.counter.hit }, { 17, 110, 75 })
end)

t.case("a reaver reverses the triangle for its wielder only", function()
  local forecast = duel({ weapons = { "reaver_sword" } }, { weapons = { "iron_lance" } }):forecast(1, 2)
  t.equal({ forecast.attack.edge, forecast.counter.edge }, { 1, 1 })
end)

t.case("a lead of 5 in speed doubles, and weight eats into it", function()
  t.equal(duel({ spd = 5 }, {}):forecast(1, 2).attack.strikes, 2)
  t.equal(duel({ spd = 4 }, {}):forecast(1, 2).attack.strikes, 1)
  t.equal(duel({ spd = 5, weapons = { "steel_sword" } }, {}):forecast(1, 2).attack.strikes, 1)
  t.equal(duel({ spd = 5, str = 0 }, { str = 0, weapons = { "recover" } }):forecast(1, 2).attack.strikes, 2)
end)

t.case("bows triple their might against fliers, and sunder halves the guard", function()
  local archer = { class = "archer", weapons = { "iron_bow" } }
  t.equal(duel(archer, { 3, class = "pegasus_knight" }):forecast(1, 2).attack.damage, 25)
  t.equal(duel({ weapons = { "sunder_sword" } }, { def = 9 }):forecast(1, 2).attack.damage, 10)
end)

t.case("the attacker strikes, then the defender, then the follow-up", function()
  t.equal(strikes(duel({ spd = 5, str = 5 }, { str = 5 }):attack(1, 2)), "a10 d10 a10")
end)

t.case("a brave weapon strikes twice in each of its turns", function()
  local field = duel({ class = "hero", spd = 15, str = 0, weapons = { "brave_sword" } }, { hp = 60, str = 0, skl = 20 })
  t.equal(strikes(field:attack(1, 2)), "a9 a9 d5 a9 a9")
end)

t.case("a roll hits only under the hit chance, and a crit triples", function()
  t.equal(strikes(duel({}, { weapons = {} }):attack(1, 2, { 95 })), "a-")
  t.equal(strikes(duel({ skl = 2 }, { weapons = {} }):attack(1, 2, { 98, 0 })), "a45")
end)

t.case("combat stops at a death", function()
  local field = duel({ spd = 9 }, { left = 3 })
  t.equal(strikes(field:attack(1, 2)), "a15")
  t.equal(field:unit(2), nil)
end)

t.case("poison needs a hit, and never kills", function()
  local field = duel({ weapons = { "poison_sword" } }, { left = 20, weapons = {} })
  field:attack(1, 2)
  t.equal(field:unit(2).hp, 1)
  field = duel({ weapons = { "poison_sword" } }, { weapons = {} })
  field:attack(1, 2, { 99 })
  t.equal(field:unit(2).hp, 30)
end)

t.case("a staff heals MAG plus its might, and gains uses from MAG", function()
  local field = support.field({
    party = { { 1, class = "cleric", mag = 8, weapons = { "recover" } }, { 2, hp = 60, left = 1 } },
    enemies = { support.dummy(12) },
  })
  for _, hp in ipairs({ 24, 47 }) do
    field:order(1, "staff", { target = 2, weapon = 1 })
    t.equal(field:unit(2).hp, hp)
    field:end_turn()
  end
  t.equal(field:refusal(1, "staff", { target = 2, weapon = 1 }), "emblem:cannot_wield")
end)

t.case("an item heals its holder and is used up", function()
  local field = support.field({ party = { { 1, unit = "lord_a", left = 1 }, { 2 } }, enemies = { support.dummy(12) } })
  field:order(1, "item", { slot = 1 })
  t.equal({ field:unit(1).hp, field:unit(1).items[1].spent }, { 11, 1 })
end)

t.case("experience follows the gap in levels, and the difficulty", function()
  local function earned(level, left, difficulty)
    return t.events(duel({ level = level }, { left = left, weapons = {} }, difficulty):attack(1, 2), "emblem:xp_gained")[1].xp
  end
  t.equal({ earned(1), earned(1, 1), earned(4), earned(5, 1), earned(6), earned(9, 1) }, { 30, 50, 15, 17, 1, 1 })
  t.equal(earned(1, 1, "emblem:hard"), 45)
end)

t.case("a level with no lucky growth still raises one stat", function()
  local field = duel({}, { level = 15, weapons = {} })
  field.run:force("emblem:growth", table.create(8, 99))
  t.equal(t.events(field:attack(1, 2), "emblem:levelled")[1].raised, { "hp" })
  t.equal({ field:unit(1).level, field:unit(1).hp, field:unit(1).max_hp }, { 2, 31, 31 })
end)
