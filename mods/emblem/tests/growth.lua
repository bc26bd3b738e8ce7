local classes = require("emblem.lib.classes")
local forging = require("emblem.lib.forging")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local promotion = require("emblem.lib.promotion")
local recruits = require("emblem.lib.recruits")
local rl = require("riftloom")
local skills = require("emblem.lib.skills")
local support = require("emblem.tests.support")
local t = require("riftloom.test")
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")

local duel = support.duel

local function recruit(spec)
  return support.with_game("normal", function(game)
    return recruits.create(game, spec)
  end)
end

local function ids(records)
  return list.map(records, function(record)
    return record.id:sub(8)
  end)
end

local function veteran(class, level, difficulty)
  local field = duel({ class = class, level = level }, { level = level, hp = 99, weapons = {} }, difficulty)
  field:arrange(function()
    field:unit(1).xp = 99
  end)
  return field
end

t.case("there are four lords, each with a promotion and a skill of its own", function()
  local known = {}
  for _, id in ipairs({ "lord_a", "lord_b", "lord_c", "lord_d" }) do
    local lord = recruit({ definition = "emblem:" .. id, seniority = 10 })
    promotion.apply(lord)
    t.equal({ units.class(lord).lord, units.is_leader(lord) }, { true, id == "lord_a" })
    list.extend(known, ids(skills.known(lord)))
  end
  t.equal(known, { "rally", "healing_aura", "reach", "resolve" })
end)

t.case("a Master Seal needs level 10, resets the level, adds stats and in battle arms the new type", function()
  t.equal(duel({ level = 9, items = { "master_seal" } }, {}):refusal(1, "item", { slot = 1 }), "emblem:level_too_low")
  t.equal(promotion.check(recruit({ class = "emblem:dancer", seniority = 15 })), "emblem:cannot_promote")
  local field = duel({ level = 15, items = { "master_seal" } }, {})
  field:order(1, "item", { slot = 1 })
  local hero = field:unit(1)
  t.equal({ hero.class, hero.level, hero.hp, units.stats(hero).str, #hero.items }, { "emblem:hero", 1, 33, 12, 0 })
  t.equal({ ids(hero.weapons), ids(skills.known(hero)) }, { { "iron_sword", "iron_axe" }, { "evade", "flurry" } })
end)

t.case("past promoted level 20, harder modes add exactly one stat, any of the eight", function()
  for index, stat in ipairs(classes.GROWING) do
    local field = veteran("hero", 20, index % 2 == 0 and "emblem:hard" or "emblem:lunatic")
    local expected = units.stats(field:unit(1))
    expected[stat] = expected[stat] + 1
    field.run:force("emblem:growth", { index })
    field:attack(1, 2)
    t.equal({ field:unit(1).level, units.stats(field:unit(1)) }, { 21, expected })
  end
end)

t.case("level 20 is the end on Normal, and for the unpromoted in any mode", function()
  for class, difficulty in pairs({ hero = "emblem:normal", mercenary = "emblem:lunatic" }) do
    local field = veteran(class, 20, difficulty)
    t.equal({ #t.events(field:attack(1, 2), "emblem:xp_gained"), field:unit(1).level }, { 0, 20 })
  end
end)

t.case("experience is 100, 90 and 80%", function()
  for difficulty, xp in pairs({ normal = 30, hard = 27, lunatic = 24 }) do
    t.equal(t.events(veteran("hero", 5, "emblem:" .. difficulty):attack(1, 2), "emblem:xp_gained")[1].xp, xp)
  end
end)

t.case("the level-up popup shows Lv 20+3 and the one gain, until it is put away", function()
  local field = veteran("hero", 22, "emblem:hard")
  field.run:force("emblem:growth", { 2 })
  field:attack(1, 2)
  local screen = field.run:screen()
  t.contains(screen, "Lv 20+3")
  t.contains(screen, "10 → 11")
  t.equal({ select(2, screen:gsub("%d → %d", "")), field.run:data().units[1].level }, { 1, 23 })
  field.run:input({ type = "dismiss" })
  t.equal(field.run:screen():find("Level Up", 1, true), nil)
end)

t.case("a unit carries 5 weapons, 3 items and 1 accessory, and swaps when full", function()
  local one, other = recruit({ class = "emblem:mercenary" }), recruit({ class = "emblem:fighter" })
  for _, id in ipairs({ "emblem:steel_sword", "emblem:elixir", "emblem:robe" }) do
    while not inventory.check_give(one, id) do
      inventory.give(one, { id = id })
    end
  end
  t.equal({ #one.weapons, #one.items, #one.accessories, one.max_hp - one.hp }, { 5, 3, 1, 5 })
  t.equal(inventory.check_trade(other, "weapons", 1, one), "emblem:bag_full")
  inventory.trade(other, "weapons", 1, one, 1)
  t.equal({ ids(other.weapons), weapons.at(one, one.equipped).id }, { { "iron_sword" }, "emblem:steel_sword" })
end)

t.case("boosters are for good, and scrolls teach up to five skills", function()
  local unit = recruit({ class = "emblem:mercenary" })
  inventory.use(unit, "emblem:heartroot")
  inventory.use(unit, "emblem:ox_draught")
  t.equal({ unit.hp, units.stats(unit).str }, { 25, 8 })
  for _, skill in ipairs({ "drain", "pierce", "guard", "cancel", "shove" }) do
    inventory.use(unit, "emblem:" .. skill .. "_scroll")
  end
  t.equal(inventory.check_use(unit, "emblem:drain_scroll"), "emblem:skill_known")
  t.equal(inventory.check_use(unit, "emblem:pull_scroll"), "emblem:too_many_skills")
end)

t.case("accessories change stats and combats", function()
  local function attack(mine, theirs)
    return duel(mine, theirs or {}):forecast(1, 2).attack
  end
  t.equal(attack({ accessories = { "power_ring" } }).damage, 17)
  t.equal(attack({ accessories = { "life_ring" }, left = 23 }).damage, 18)
  t.equal(attack({ accessories = { "life_ring" }, left = 22 }).damage, 15)
  t.equal(attack({ accessories = { "wrath_band" }, left = 15 }).crit, 15)
  t.equal(attack({ accessories = { "pursuit_ring" }, spd = 3 }).strikes, 2)
  t.equal(attack({ spd = 9 }, { accessories = { "counter_seal" } }).strikes, 1)
  t.equal(attack({ weapons = { "mailpiercer" } }, { class = "knight", accessories = { "nullify_ring" } }).damage, 17)
  local woods =
    support.field({ rows = { ".f" }, party = { { 1 } }, enemies = { { 2, accessories = { "forest_charm" } } } })
  t.equal({ woods:forecast(1, 2).attack.damage, woods:forecast(1, 2).attack.hit }, { 12, 65 })
end)

t.case("forging has five steps a figure and fifteen in all, and adds to the price", function()
  local axe = { id = "emblem:iron_axe" }
  for _, figure in ipairs({ "might", "weight", "hit", "crit" }) do
    while not forging.check(axe, figure) do
      forging.improve(axe, figure)
    end
  end
  local forged = weapons.of(axe)
  t.equal({ forged.might, forged.weight, forged.hit, forged.crit }, { 12, 1, 105, 0 })
  t.equal(inventory.price(axe), 500 + 6000 + 2 * 3850)
  t.equal(forging.check({ id = "emblem:heal" }, "might"), "emblem:cannot_forge")
end)

t.case("recruits are named, of classes that the party lacks, and as senior as its lord", function()
  support.with_game("normal", function(game)
    local lord = recruits.create(game, { definition = "emblem:lord_a", seniority = 14 })
    local roster = { lord, recruits.create(game, { class = "emblem:hero" }) }
    local offer = recruits.offer(game, "emblem:act3", roster, 5, { stats = { mov = 1 } })
    for _, unit in ipairs(offer) do
      t.equal({ unit.level, unit.class ~= "emblem:hero", rl.exists(unit.name) }, { 5, true, true })
      t.equal(units.stats(unit).mov, classes.bases(unit.class).mov + 1)
    end
    t.equal(#offer, 5)
  end)
end)
