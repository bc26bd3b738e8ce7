local figures = require("funcy.lib.figures")
local list = require("core.lib.list")
local progress = require("funcy.lib.progress")
local support = require("funcy.tests.support")
local t = require("riftloom.test")

local holds, monster = support.holds, support.monster

local function gain(field, xp)
  field:arrange(function(floor)
    progress.gain(floor, xp)
    progress.offer(floor)
  end)
end

t.case("walking into a monster attacks it with the weapon's bonus, and then it has its turn", function()
  local field = support.field({ "@.." })
  local skeleton = field:place("skeleton", 2, 1, { hp = 7 })
  local blows = t.events(field:go("east"), "funcy:struck")
  t.equal({ blows[1].striker, blows[2].striker, skeleton.hp }, { 1, skeleton.id, 3 })
  field:act("unequip", { slot = field:slot("dagger") })
  t.equal(t.events(field:go("east"), "funcy:struck")[1].damage, 3)
  t.equal({ #field:all("skeleton"), field:at() }, { 0, { 1, 1 } })
end)

t.case("at 0 HP the run is over for good, and the screen says why", function()
  local field = support.field({ "@.." }, { hp = 1 })
  field:place("skeleton", 2)
  field:wait()
  t.equal({ field.run.game:outcome(), field.run.game:legal() }, { "defeat", {} })
  t.contains(field.run:screen(), "Cause of death: Skeleton, on depth 1")
end)

t.case("armour takes from each blow, on both sides, down to 1", function()
  local field = support.field({ "@.." }, { depth = 13, hp = 99 })
  local golem = field:place("golem", 2)
  field:go("east")
  t.equal({ golem.max_hp - golem.hp, 99 - field:hero().hp }, { 1, monster("golem").attack - 1 })
  field = support.field({ "@.." })
  field:wear("aegis")
  field:place("rat", 2)
  t.equal(support.blows(field:wait())[1].damage, 1)
end)

t.case("levels come at 10, 30, 60 and 100 XP, and then at gaps that grow by a quarter", function()
  local levels = { 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 }
  local expected = { 10, 30, 60, 100, 150, 213, 292, 391, 515, 670, 864, 1107, 1411, 1791 }
  t.equal(list.map(levels, progress.threshold), expected)
end)

t.case("a kill gives XP, and one large award gives each level its own prompts", function()
  local field = support.field({ "@.." })
  field:dummy("rat", 2, 1, 1)
  field:go("east")
  t.equal(field:hero().xp, monster("rat").xp)
  gain(field, 60)
  t.equal({ field:hero().level, field:hero().max_hp, field:refusal("wait") }, { 4, 42, "funcy:not_now" })
  for level = 2, 4 do
    t.equal(field:data().prompts[1].values.level, level)
    field:act("choose", { option = 2 })
    field:act("choose", { option = 1 })
  end
  t.equal({ field:hero().agi, field:refusal("wait") == nil }, { 4, true })
end)

t.case("a level offers three different rewards, or the two that never run out, and applies the pick", function()
  local field = support.field()
  gain(field, 10)
  field:act("choose", { option = 1 })
  local options = field:data().prompts[1].options
  holds(#options == 3 and options[1].sprite ~= options[2].sprite and options[2].sprite ~= options[3].sprite)
  for _ = 1, 15 do
    local _, lesson = list.find(field:data().prompts[1].options, function(option)
      return option.effects[1].id == "funcy:learn"
    end)
    field:act("choose", { option = lesson or 1 })
    gain(field, progress.threshold(field:hero().level + 1) - field:hero().xp)
    field:act("choose", { option = 1 })
  end
  t.equal(
    list.sum(field:hero().skills, function(skill)
      return skill.rank
    end),
    15
  )
  local _, might = list.find(field:data().prompts[1].options, function(option)
    return option.sprite == "funcy:icons/attack"
  end)
  t.equal(#field:data().prompts[1].options, 2)
  local before = figures.attack(field:hero())
  field:act("choose", { option = might })
  t.equal(figures.attack(field:hero()), before + 1)
end)

t.case("attributes start at 1, a tome adds 1, and each does its job", function()
  local field = support.field({ "@...." })
  local hero = field:hero()
  local rat = field:dummy("rat", 4, 1, 99)
  t.equal({ hero.str, hero.agi, hero.int, figures.attack(hero), figures.hit_chance(hero, rat) }, { 1, 1, 1, 4, 85 })
  field:use("str_tome")
  field:use("agi_tome")
  field:use("int_tome")
  field:use("shock_scroll")
  t.equal(
    { figures.attack(hero), figures.hit_chance(hero, rat), figures.hit_chance(rat, hero), rat.hp },
    { 5, 88, 82, 79 }
  )
  hero.agi = 50
  t.equal({ figures.hit_chance(hero, rat), figures.hit_chance(rat, hero) }, { 98, 50 })
end)

t.case("a blow misses on a roll at or over its chance", function()
  local field = support.field({ "@." }, { fair = true })
  local rat = field:dummy("rat", 2, 1, 20)
  field.run:force("funcy:combat", { 85, 84 })
  field:go("east", 2)
  t.equal(rat.hp, 16)
end)

t.case("Cleave hits a second adjacent enemy, and is refused until it has cooled down", function()
  local field = support.field({ ".@." })
  local left, right, cleave = field:dummy("rat", 1, 1, 20), field:dummy("rat", 3, 1, 20), field:learn("cleave")
  field:act("skill", { skill = cleave.id })
  t.equal({ left.hp, right.hp, cleave.cooldown }, { 16, 16, 5 })
  field:wait(4)
  t.equal({ cleave.cooldown, field:refusal("skill", { skill = cleave.id }) }, { 1, "funcy:cooling_down" })
  field:wait()
  field:learn("cleave")
  field:act("skill", { skill = cleave.id })
  t.equal({ cleave.rank, cleave.cooldown }, { 2, 4 })
  field.run:input({ type = "open", panel = "skills" })
  t.contains(field.run:screen(), "Cleave, rank 2")
end)

t.case("stepping away costs a half blow, and Dash avoids it, jumps a trap and cools down", function()
  local field = support.field({ ".@......" }, { depth = 7, hp = 99 })
  local ghoul, dash = field:place("ghoul", 1), field:learn("dash")
  field.run:force("funcy:inflict", table.create(9, 99))
  local full = support.blows(field:wait())[1].damage
  t.equal(support.blows(field:go("east"))[1].damage, math.floor(full / 2))
  field:trap("spikes", 4)
  local hp = field:hero().hp
  field:act("skill", { skill = dash.id, direction = "east" })
  t.equal({ field:at()[1], field:hero().hp, dash.cooldown, field:at(ghoul)[1] }, { 5, hp, 7, 3 })
end)

t.case("Second Wind heals below a quarter of max HP, once a floor", function()
  local field = support.field({ "@.>" }, { hp = 40 })
  field:learn("second_wind")
  local function fall_to(hp)
    field:arrange(function(floor, hero)
      hero.hp = hp + 1
      require("funcy.lib.combat").wound(floor, hero, 1, {})
    end)
    return field:hero().hp
  end
  t.equal({ fall_to(10), fall_to(9), fall_to(9) }, { 10, 15, 9 })
  field:next_depth()
  t.equal(fall_to(9), 15)
end)

t.case("Treasure Sense shows nearby items on arrival, and no others", function()
  local field = support.field({ "@.>" })
  for _ = 1, 3 do
    field:learn("treasure_sense")
  end
  local unseen_but_sensed = 0
  for _ = 1, 4 do
    field:next_depth()
    for _, item in pairs(field:data().items) do
      t.equal(item.seen == true, field:distance(item) <= 16)
      if item.seen and not field:floor():sees(item.cell) then unseen_but_sensed = unseen_but_sensed + 1 end
    end
  end
  holds(unseen_but_sensed > 0)
end)

t.case("Treasure Sense fires again on entering a room, and takes a mimic for an item", function()
  local field = support.field({ "@.#...." })
  field:learn("treasure_sense")
  local item, mimic = field:lay("bomb", 5), field:place("mimic", 7)
  field:data().rooms[1] = { left = 3, top = 2, right = 3, bottom = 2 }
  t.equal({ item.seen == true, mimic.seen == true }, { false, false })
  field:go("east")
  t.equal({ item.seen, mimic.seen }, { true, true })
end)

t.case("descending heals nothing but gives a charge of Recuperate, which holds two", function()
  local field = support.field({ "@.>" })
  local use = { skill = "funcy:recuperate" }
  t.equal(field:refusal("skill", use), "funcy:unhurt")
  field:hero().hp = 5
  field:act("skill", use)
  field:wait(30)
  t.equal({ field:hero().hp, field:refusal("skill", use) }, { 20, "funcy:no_charges" })
  field.run:force("funcy:rest_after_1", { 0 })
  field:descend()
  t.equal({ field:data().shop ~= nil, field:hero().skills[1].charges }, { true, 0 })
  for _, charges in ipairs({ 1, 2, 2 }) do
    field:next_depth()
    t.equal({ field:hero().hp, field:hero().skills[1].charges }, { 20, charges })
  end
end)

t.case("the slowed hero acts every other turn, and the status line shows each effect", function()
  local field = support.field()
  field:wear("regeneration_ring")
  field:arrange(function(floor, hero)
    floor:afflict(hero, "funcy:slow")
    floor:afflict(hero, "funcy:poison")
  end)
  for _, shown in ipairs({ "Slowed 4", "Poisoned 5", "Regenerating" }) do
    t.contains(field.run:screen(), shown)
  end
  field:wait(2)
  t.equal({ field:turns(), field:has("slow") }, { 5, false })
end)
