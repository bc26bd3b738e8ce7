local figures = require("funcy.lib.figures")
local list = require("core.lib.list")
local rl = require("riftloom")
local support = require("funcy.tests.support")
local t = require("riftloom.test")

local blows, holds, monster = support.blows, support.holds, support.monster

t.case("a slime hit down to half becomes two smaller ones, once", function()
  local field = support.field(nil, { depth = 4, hp = 99 })
  local slime = field:place("slime", 4, 4)
  local attack, xp, half = figures.attack(slime), figures.xp(slime), math.floor(slime.max_hp / 2)
  slime.hp = half + 5
  field:go("east")
  t.equal(#field:all("slime"), 1)
  field:go("east")
  for _, piece in ipairs(field:all("slime")) do
    t.equal(
      { piece.hp, figures.attack(piece), figures.xp(piece) },
      { math.ceil((half - 3) / 2), attack - 1, math.floor(xp / 2) }
    )
  end
  slime.hp = 5
  field:go("east")
  t.equal({ #field:all("slime"), #field.run:refit() }, { 2, 0 })
end)

t.case("a slime with no room does not split", function()
  local field = support.field({ "@." }, { depth = 4 })
  field:place("slime", 2, 1, { hp = 8 })
  field:go("east")
  t.equal(#field:all("slime"), 1)
end)

t.case("an archer backs off to three tiles, every other turn, and shoots only along a line of sight", function()
  local field = support.field({ "@........" }, { depth = 8, hp = 99 })
  local archer = field:place("archer", 2)
  local distances, damages = {}, {}
  for turn = 1, 5 do
    damages[turn] = (blows(field:wait())[1] or {}).damage or 0
    distances[turn] = field:distance(archer)
  end
  local full = figures.attack(archer) - 1
  t.equal({ distances, damages }, { { 2, 2, 3, 3, 3 }, { 0, full, 0, full, full } })
  field = support.field({ "@#.", ".#.", "..." })
  field:place("archer", 3, 1, { alert = 9 })
  t.equal(#blows(field:wait(2)), 0)
end)

t.case("a cornered archer fights at half its attack", function()
  local field = support.field({ "@." }, { depth = 12, hp = 99 })
  local archer = field:place("archer", 2)
  t.equal(blows(field:wait())[1].damage, math.floor(figures.attack(archer) / 2) - 1)
end)

t.case("a mimic passes for an item until the hero is beside it, and drops a real one", function()
  local field = support.field({ "@...." }, { depth = 3 })
  local mimic = field:place("mimic", 4)
  field:go("east")
  field:wait(3)
  holds(field:row(1):find("^%.@%.[!?o)[]%.$") and not field.run:screen():find("Mimic"))
  field:go("east")
  t.equal(field:row(1), "..@m.")
  mimic.hp = 1
  field:go("east")
  holds(field:data().items[tostring(field:cell(4))])
end)

t.case("reaching for a mimic wakes it", function()
  local field = support.field({ "@." })
  field:place("mimic", 2)
  t.equal({ #blows(field:go("east")), field:row(1) }, { 1, "@m" })
end)

t.case("a thief steals one loose item, flees, and vanishes in an unseen corridor", function()
  local field = support.field({ "@.......#####", "#######.,,,,," })
  field:data().rooms[1] = { left = 2, top = 2, right = 9, bottom = 2 }
  field:give("relic")
  local thief = field:place("thief", 2)
  field:wait()
  t.equal({ thief.loot.id, #field:hero().pack }, { "funcy:heal_potion", 3 })
  field:wait(7)
  t.equal({ field:at(thief), #field:all("thief") }, { { 8, 2 }, 1 })
  field:wait(2)
  t.equal(#field:all("thief"), 0)
end)

t.case("a slain thief drops what it stole", function()
  local field = support.field({ "@." })
  field:place("thief", 2, 1, { hp = 1 })
  field:wait()
  field:go("east")
  t.equal(field:data().items[tostring(field:cell(2))].id, "funcy:heal_potion")
end)

t.case(
  "a necromancer summons beside itself only below half HP: one in four turns, three at most, worth nothing",
  function()
    local field = support.field(nil, { depth = 5, hp = 999 })
    local necromancer = field:place("necromancer", 4, 4, { hp = 10, max_hp = 20 })
    field:wait(5)
    t.equal(#field:all("skeleton"), 0)
    necromancer.hp = 9
    field:wait()
    local skeleton = field:all("skeleton")[1]
    t.equal({ field:floor():distance(skeleton.cell, necromancer.cell), figures.xp(skeleton) }, { 1, 0 })
    field:wait(3)
    t.equal(#field:all("skeleton"), 1)
    field:wait()
    t.equal(#field:all("skeleton"), 2)
    field:wait(20)
    t.equal(#field:all("skeleton"), 3)
  end
)

t.case("a golem acts every other turn, shrugs off blows and takes double from shock", function()
  local field = support.field({ "@." }, { depth = 13, hp = 999 })
  local golem = field:place("golem", 2, 1, { hp = 99, max_hp = 99 })
  t.equal(#blows(field:wait(6)), 3)
  field:use("shock_scroll")
  t.equal(golem.hp, 99 - 32)
  field:wear("storm_mace")
  t.equal(t.events(field:go("east"), "funcy:struck")[1].damage, 1 + 6)
end)

t.case("the undead fight beasts and humanoids on sight, who ignore each other, and the hero gains nothing", function()
  local function fights(a, b)
    local field = support.field({ "@#...." }, { depth = 2 })
    local first, second = field:place(a, 3), field:place(b, 6)
    field:wait(25)
    t.equal({ field:hero().xp, field:data().journey.kills }, { 0, 0 })
    return first.hp == 0 or second.hp == 0
  end
  t.equal({ fights("skeleton", "rat"), fights("thief", "skeleton") }, { true, true })
  t.equal(
    { fights("rat", "thief"), fights("skeleton", "golem"), fights("rat", "bone_warden") },
    { false, false, false }
  )
end)

t.case("the Spider Matriarch roots with a web every five turns, and hatches spiders beside her", function()
  local field = support.field(nil, { depth = 6, hp = 999 })
  local matriarch = field:place("spider_matriarch", 7, 4)
  local webs = t.events(field:wait(), "funcy:flew")
  t.equal(field:refusal("move", { direction = "west" }), "funcy:rooted")
  field:wait()
  local spider = field:all("small_spider")[1]
  t.equal({ field:floor():distance(spider.cell, matriarch.cell), spider.unaligned }, { 1, true })
  field:wait()
  t.equal(field:has("root"), false)
  t.equal(#list.extend(webs, t.events(field:wait(8), "funcy:flew")), 3)
end)

t.case("the Frost Knight warns, and then charges in a line for half as much again", function()
  local field = support.field(nil, { depth = 12, hp = 999 })
  local knight = field:place("frost_knight", 8, 4)
  t.equal(#blows(field:wait()), 0)
  t.contains(field.run:screen(), "About to be struck")
  local damage = math.floor(monster("frost_knight").attack * 1.5) - 1
  t.contains(field.run:screen(), "It deals " .. damage .. " (100%)")
  t.equal(blows(field:wait())[1].damage, damage)
  t.equal(field:at(knight), { 4, 4 })
  field = support.field(nil, { depth = 12 })
  knight = field:place("frost_knight", 8, 4)
  field:wait()
  t.equal({ #blows(field:go("north")), field:at(knight) }, { 0, { 2, 4 } })
end)

t.case("the Frost Knight's cone slows whoever stays in it, every fourth turn", function()
  local field = support.field(nil, { depth = 12, hp = 999 })
  local knight = field:place("frost_knight", 4, 4)
  field:wait()
  t.equal(#knight.warning.cells, 9)
  field:go("north")
  t.equal(field:has("slow"), false)
  field:wait(3)
  holds(knight.warning)
  field:wait()
  holds(field:has("slow"))
end)

t.case("a slowed hero always has a turn between the Frost Knight's warning and its blow", function()
  local field = support.field(nil, { depth = 12, hp = 999 })
  local knight, warned = field:place("frost_knight", 4, 4), 0
  for _ = 1, 30 do
    field:arrange(function(floor, hero)
      floor:afflict(hero, "funcy:slow")
    end)
    if t.events(field:wait(), "funcy:warned")[1] then
      warned = warned + 1
      holds(knight.warning)
    end
  end
  holds(warned > 5)
end)

t.case("the Bone Warden and the Slime Sovereign call for help only below half HP", function()
  for boss, minion in pairs({ bone_warden = "skeleton", slime_sovereign = "slime" }) do
    local field = support.field(nil, { hp = 999 })
    local who = field:place(boss, 4, 4)
    field:wait(6)
    t.equal({ #field:all(minion), field:has("poison") }, { 0, boss == "slime_sovereign" })
    who.hp = math.floor(who.max_hp * 0.4)
    field:wait(2)
    t.equal(#field:all(minion), 1)
  end
end)

t.case(
  "a shambler's cloud outlasts it and then clears, a bite can poison, and a bat strays and crosses water",
  function()
    local field = support.field({ "@..." }, { depth = 7, hp = 99 })
    field:dummy("spore_shambler", 2, 1, 1)
    field:go("east")
    field:settle()
    t.equal(#field:data().clouds, 3)
    field:wait(12)
    t.equal({ field:data().clouds, field:has("poison") }, { {}, false })
    field:place("small_spider", 2)
    field.run:force("funcy:inflict", { 14 })
    field:wait()
    holds(field:has("poison"))
    field = support.field({ "@~~~~." })
    local bat = field:place("bat", 5)
    field.run:force("funcy:flutter", { 99, 99, 0, 3 })
    field:wait(2)
    t.equal(field:at(bat)[1], 3)
    field:wait()
    t.equal(field:at(bat)[1], 4)
  end
)

t.case("at least eight monsters have behaviours of their own, all named in data", function()
  local minds = {}
  for _, record in ipairs(rl.list("funcy:monster")) do
    if record.depths and record.weight > 0 then minds[record.mind.behaviours[1].id] = true end
  end
  local count = 0
  for _ in pairs(minds) do
    count = count + 1
  end
  holds(count >= 9, "eight besides plain melee")
end)

t.case("a thieving archer that splits is made of RON alone", function()
  local field = support.field(nil, { depth = 2 })
  local archer = field:place("patchwork_archer", 7, 4)
  t.equal({ blows(field:wait())[1].projectile, archer.loot.id }, { "funcy:effects/arrow", "funcy:heal_potion" })
  field:wait()
  t.equal(field:distance(archer), 5)
  field:arrange(function(floor, hero)
    floor:set_health(archer, 12, hero)
  end)
  t.equal(
    list.map(field:all("patchwork_archer"), function(half)
      return half.hp
    end),
    { 6, 6 }
  )
end)

t.case("every monster of a crowd hunts a hero who outlasts them", function()
  for _, count in ipairs({ 30, 300 }) do
    local run = t.start({ scenario = "funcy:crowd_" .. count })
    for _ = 1, 20 do
      run:submit({ type = "wait" })
    end
    t.equal(#list.filter(run:data().actors, function(who)
      return who.target == 1
    end), count)
    holds(run:data().actors[1].hp < run:data().actors[1].max_hp)
  end
end)
