local figures = require("funcy.lib.figures")
local items = require("funcy.lib.items")
local loot = require("funcy.lib.loot")
local rl = require("riftloom")
local support = require("funcy.tests.support")
local t = require("riftloom.test")
local words = require("funcy.lib.screen.words")

local holds = support.holds

local function name(field, id)
  return words.item(field:data().journey, field:hero().pack[field:slot(id)])
end

t.case("gear is picked up, worn, taken off and dropped, and the stats follow it", function()
  local field = support.field({ "@.." })
  local hero = field:hero()
  field:lay("longsword", 1)
  field:act("interact")
  field:act("equip", { slot = field:slot("longsword") })
  field:wear("chain")
  t.equal({ figures.attack(hero), figures.armour(hero), hero.pack[field:slot("dagger")].worn == nil }, { 7, 3, true })
  for _ = 1, 3 do
    field:wear("defence_ring")
  end
  field.run:input({ type = "open", panel = "stats" })
  holds(field.run:screen():find("ATK%s+7") and field.run:screen():find("DEF%s+5"), "two ring slots")
  field:act("unequip", { slot = field:slot("chain") })
  field:act("drop", { slot = field:slot("longsword") })
  t.equal({ figures.attack(hero), figures.armour(hero) }, { 3, 2 })
  t.equal(field:data().items[tostring(hero.cell)].id, "funcy:longsword")
end)

t.case("the pack holds twenty, stacks consumables and always has room for a key", function()
  local field = support.field({ "@.." })
  for _ = 1, 17 do
    field:give("axe")
  end
  local item = field:lay("bomb", 1)
  t.equal(field:refusal("interact"), "funcy:pack_full")
  item.id = "funcy:heal_potion"
  field:act("interact")
  field:lay("key", 1)
  field:act("interact")
  t.equal({ #field:hero().pack, name(field, "heal_potion") }, { 21, "Potion of Healing ×2" })
end)

t.case("a healing potion heals 40% and is used up", function()
  local field = support.field()
  field:hero().hp = 5
  field:use("heal_potion")
  t.equal({ field:hero().hp, field:slot("heal_potion") == nil }, { 17, true })
end)

t.case("a speed potion gives two actions a turn for six turns", function()
  local field = support.field()
  field:use("speed_potion")
  field:wait(11)
  t.equal({ field:turns(), field:has("speed"), field:slot("speed_potion") == nil }, { 6, false, true })
end)

t.case("an invisible hero is left alone until attacking", function()
  local field = support.field({ "@.." })
  field:use("invisibility_potion")
  field:place("skeleton", 2)
  t.equal({ #support.blows(field:wait(3)), field:slot("invisibility_potion") == nil }, { 0, true })
  t.equal({ #support.blows(field:go("east")), field:has("invisibility") }, { 1, false })
end)

t.case("Fireball burns an area but spares the reader", function()
  local field = support.field()
  local hit, beside, beyond = field:dummy("rat", 4, 4, 20), field:dummy("rat", 5, 5, 20), field:dummy("rat", 7, 4, 20)
  local imp = field:dummy("fire_imp", 4, 3, 20)
  field:use("fireball_scroll", "east")
  t.equal({ hit.hp, beside.hp, beyond.hp, imp.hp, field:hero().hp }, { 7, 7, 20, 20, 30 })
end)

t.case("an unknown scroll that needs aiming asks which way once it is read", function()
  local field = support.field()
  local rat = field:dummy("rat", 6, 4, 20)
  local slot = field:give("fireball_scroll", { unknown = true })
  t.equal(field:refusal("use", { slot = slot, direction = "east" }), "funcy:no_such_direction")
  field:act("use", { slot = slot })
  t.contains(field.run:screen(), "Which way?")
  field:act("choose", { option = 4 })
  t.equal({ rat.hp, field:turns() }, { 7, 1 })
end)

t.case("Blink goes a short way to a safe, free tile", function()
  for seed = 1, 4 do
    local field = support.field({ "@......", "#######", "......." }, { seed = seed })
    field:dummy("rat", 2)
    field:trap("spikes", 6)
    t.equal({ #support.blows(field:use("blink_scroll")), field:at() }, { 0, { 5, 1 } })
  end
end)

t.case("rings work only while they are worn", function()
  local field = support.field()
  local hero, rat = field:hero(), field:dummy("rat", 12, 1)
  hero.hp = 10
  local function measure()
    local before = hero.hp
    field:wait(20)
    return { hero.hp - before, figures.armour(hero), figures.hit_chance(hero, rat) }
  end
  field:give("regeneration_ring")
  field:give("defence_ring")
  field:give("luck_ring")
  t.equal(measure(), { 0, 1, 85 })
  field:act("equip", { slot = field:slot("regeneration_ring") })
  field:act("equip", { slot = field:slot("defence_ring") })
  t.equal(measure(), { 2, 2, 85 })
  field:act("equip", { slot = field:slot("luck_ring") })
  t.equal(measure(), { 0, 2, 90 })
end)

t.case("an unknown kind has a cover name until one is used, and covers differ between runs", function()
  local field = support.field()
  field:give("speed_potion", { unknown = true, count = 2 })
  holds(name(field, "speed_potion"):find("^%a+ Potion"))
  field:use("speed_potion")
  t.equal(name(field, "speed_potion"), "Potion of Speed")
  holds(
    rl.fingerprint(support.field(nil, { seed = 2 }):data().journey.covers)
      ~= rl.fingerprint(field:data().journey.covers)
  )
end)

t.case("Identify reveals the chosen item alone, and wearing reveals a ring", function()
  local field = support.field()
  field:give("axe", { cursed = true })
  field:give("luck_ring", { unknown = true })
  t.equal(name(field, "axe"), "Axe")
  field:use("identify_scroll")
  t.equal(#field:data().prompts[1].options, 2)
  field:act("choose", { option = 1 })
  t.equal({ name(field, "axe"), name(field, "luck_ring") ~= "Ring of Luck" }, { "Axe (cursed)", true })
  field:act("equip", { slot = field:slot("luck_ring") })
  t.equal(name(field, "luck_ring"), "Ring of Luck")
end)

t.case("cursed gear adds ATK, causes bleeding and sticks, until the curse is removed", function()
  local field = support.field({ "@." })
  field:dummy("rat", 2, 1, 99)
  field:wear("axe", { cursed = true })
  local axe = { slot = field:slot("axe") }
  t.equal({ figures.attack(field:hero()), field:refusal("unequip", axe) }, { 8, "funcy:stuck_on" })
  t.equal({ field:refusal("drop", axe), field:refusal("equip", { slot = 1 }) }, { "funcy:stuck_on", "funcy:stuck_on" })
  field.run:force("funcy:curse", { 20, 19 })
  field:go("east")
  t.equal(field:has("bleed"), false)
  field:go("east")
  field:wait(3)
  t.equal(field:hero().hp, 27)
  field:use("remove_curse_scroll")
  t.equal({ figures.attack(field:hero()), field:refusal("unequip", axe) == nil }, { 6, true })
end)

t.case("loot follows the weights of its depth, luck makes it rarer, and a unique comes once", function()
  local function tally(depth, ring)
    local field, counts = support.field(nil, { depth = depth }), {}
    if ring then field:wear(ring) end
    field:arrange(function(floor)
      for _ = 1, 1000 do
        local rarity = items.record(loot.roll(floor, floor.game:dice("test"))).rarity:sub(7)
        counts[rarity] = (counts[rarity] or 0) + 1
      end
    end)
    return counts
  end
  local shallow, deep = tally(1), tally(11)
  holds(math.abs(shallow.common - 700) < 50 and math.abs(shallow.rare - 50) < 25 and not shallow.unique)
  holds(math.abs(deep.common - 250) < 50 and math.abs(deep.uncommon - 400) < 50)
  t.equal(deep.unique, 2)
  holds(math.abs(tally(1, "luck_ring").common - 490) < 50)
end)

t.case("a thrown item leaves the pack, and hits or lands within six tiles", function()
  local field = support.field()
  local function throw(id, direction)
    field:act("throw", { slot = field:give(id), direction = direction })
    t.equal(field:slot(id), nil)
  end
  throw("axe", "east")
  t.equal(field:data().items[tostring(field:cell(9, 4))].id, "funcy:axe")
  local rat = field:dummy("rat", 3, 6, 20)
  throw("longsword", "south")
  t.equal(rat.hp, 15)
  throw("chain", "south")
  t.equal(rat.hp, 14)
  throw("speed_potion", "south")
  t.equal({ field:has("speed", rat), field:has("speed") }, { true, false })
end)

t.case("monsters and chests yield gold", function()
  local field = support.field({ "@." }, { depth = 3 })
  field.run:force("funcy:spoils", { 99, 0 })
  for _, gold in ipairs({ 0, support.monster("rat").xp }) do
    field:place("rat", 2, 1, { hp = 1, depth = 1 })
    field:go("east")
    t.equal(field:hero().gold, gold)
  end
  field:hero().gold = 0
  field:fixture("chest")
  field:act("interact")
  t.equal({ field:hero().gold, field:refusal("interact") }, { 30, "funcy:nothing_here" })
end)
