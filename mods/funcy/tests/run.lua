local figures = require("funcy.lib.figures")
local items = require("funcy.lib.items")
local list = require("core.lib.list")
local rl = require("riftloom")
local scores = require("funcy.lib.scores")
local support = require("funcy.tests.support")
local t = require("riftloom.test")

local holds = support.holds

local function lying(field, id)
  local found = {}
  for _, item in pairs(field:data().items) do
    found[#found + 1] = item.id == "funcy:" .. id and item or nil
  end
  return found
end

local function fetch(field, item)
  field:arrange(function(floor, hero)
    floor:teleport(hero, item.cell)
  end)
  field:act("interact")
end

local function with_quest(id)
  local field = support.shop(0)
  field:hero().hp, field:hero().max_hp = 999, 999
  field:data().shop.quest = "funcy:" .. id
  field:act("accept")
  field:descend()
  return field
end

local function with_captive()
  local field = support.field({ "@.......>" }, { depth = 4, hp = 999 })
  local captive = field:place("captive", 2, 1, { side = "bystander" })
  field:go("east")
  return field, captive
end

t.case("the last boss guards the relic, which opens the climb; the surface wins", function()
  local field = support.generated(15, 1)
  field:hero().hp, field:hero().max_hp = 999, 999
  t.fails(function()
    field:descend()
  end, "only to the relic")
  fetch(field, lying(field, "relic")[1])
  t.equal(field:refusal("drop", { slot = field:slot("relic") }), "funcy:must_keep")
  for _, depth in ipairs({ 12, 9, 6, 3 }) do
    field:descend()
    t.equal(
      { field:data().depth, field:data().bosses, field:data().items, field:data().fixtures },
      { depth, {}, {}, {} }
    )
    holds(field:slot("relic"))
  end
  field:descend()
  t.equal({ field.run.game:outcome(), field:data().score.quests }, { "victory", 4 })
  t.contains(field.run:screen(), "You brought the relic home")
end)

t.case("a floor is a scene with a plain result", function()
  local run = t.start({ scene = "funcy:floor", args = { depth = 2, rows = { "XXXX", "X@>X", "XXXX" } } })
  run:submit({ type = "move", direction = "east" })
  run:submit({ type = "interact" })
  t.equal(run.game:outcome(), "victory")
end)

t.case("a freed captive swaps places, follows across floors, and pays two depths down", function()
  local field, captive = with_captive()
  field:go("east")
  t.equal({ field:at(), field:at(captive) }, { { 2, 1 }, { 1, 1 } })
  captive.hp = 21
  field:go("east", 7)
  field.run:force("funcy:rest_after_4", { 99 })
  field:act("interact")
  t.equal({ field:data().depth, field:all("captive")[1].hp }, { 5, 21 })
  field:next_depth()
  t.equal({ field:data().journey.quests["funcy:escort"], field:hero().gold, #field:all("captive") }, { "done", 100, 0 })
end)

t.case("a captive who dies or is left behind fails the escort, but not the run", function()
  local field, captive = with_captive()
  captive.hp = 1
  field:place("skeleton", 3)
  field:wait()
  t.equal({ field:data().journey.quests["funcy:escort"], field.run.game:outcome() == nil }, { "failed", true })
  field = with_captive()
  field:arrange(function(floor, hero)
    floor:teleport(hero, floor.data.exit)
  end)
  t.contains(field.run:screen(), "too far away")
  field:act("interact")
  t.equal({ field:data().journey.quests["funcy:escort"], #field:all("captive") }, { "failed", 0 })
end)

t.case("some runs have a captive, on depth 4 or 7", function()
  local found = 0
  for seed = 1, 8 do
    local field = support.generated(4, seed)
    t.equal(#field:all("captive"), field:data().journey.captive_depth == 4 and 1 or 0)
    found = found + #field:all("captive")
  end
  holds(found > 0 and found < 8)
end)

t.case("a rest floor follows each boss and one descent in five, adds no depth, and opens its shop", function()
  local function rests(depth, roll)
    local field = support.field({ "@>" }, { depth = depth })
    field.run:force("funcy:rest_after_" .. depth, { roll })
    field:descend()
    return field:data().shop ~= nil and field:data().shop.open and field:data().depth == depth
  end
  t.equal({ rests(1, 19), rests(1, 20), rests(3, 99), rests(12, 99) }, { true, false, true, true })
end)

t.case("a shop sells what can be afforded, buys at 40%, and can be left and reopened", function()
  local field = support.shop(29)
  t.contains(field.run:screen(), "Potion of Healing")
  t.equal({ #field:data().shop.stock, field:refusal("buy", { slot = 1 }) }, { 6, "funcy:too_dear" })
  field:act("sell", { slot = field:give("axe") })
  field:act("buy", { slot = 1 })
  t.equal({ field:hero().gold, field:data().journey.gold, field:hero().pack[3].count }, { 31, 0, 2 })
  t.equal(field:refusal("sell", { slot = field:give("relic") }), "funcy:must_keep")
  field:act("leave")
  t.equal(field:refusal("buy", { slot = 1 }), "funcy:not_now")
  field:act("travel", { to = field:all("shopkeeper")[1].cell })
  t.equal(field:data().shop.open, true)
end)

t.case("deeper shops stock dearer things", function()
  local function worth(depth)
    return list.sum({ 1, 2, 3, 4, 5, 6 }, function(seed)
      return list.sum(support.shop(0, depth, seed):data().shop.stock, function(item)
        return items.record(item).price
      end)
    end)
  end
  holds(worth(12) > worth(1) * 1.5)
end)

t.case("a shop charges for healing, identifying and removing curses", function()
  local field = support.shop(100)
  t.equal(field:refusal("service", { id = "funcy:heal" }), "funcy:unhurt")
  local hero = field:hero()
  hero.hp, hero.pack[1].cursed = 1, true
  field:give("luck_ring", { unknown = true })
  field:act("service", { id = "funcy:heal" })
  t.equal({ hero.hp, hero.gold }, { 30, 68 })
  field:act("service", { id = "funcy:identify" })
  field:act("choose", { option = 1 })
  t.equal({ field:data().journey.known["funcy:luck_ring"], hero.gold }, { true, 53 })
  field:act("service", { id = "funcy:uncurse" })
  t.equal({ hero.pack[1].cursed == nil, hero.gold }, { true, 13 })
end)

t.case("three mushrooms, handed in at a later shop, pay gold", function()
  local field = with_quest("mushrooms")
  for index = 1, 3 do
    fetch(field, lying(field, "mendcap")[1] or error("no mushroom " .. index))
  end
  field.run:force("funcy:rest_after_4", { 0 })
  field:descend()
  field:act("deliver", { id = "funcy:mushrooms" })
  t.equal({ field:hero().gold, field:slot("mendcap") == nil }, { 150, true })
end)

t.case("killing the marked Necromancer pays a rare item", function()
  local field = with_quest("necromancer")
  field:arrange(function(floor, hero)
    floor:set_health(field:all("necromancer")[1], 0, hero)
  end)
  t.equal(field:data().journey.quests["funcy:necromancer"], "done")
  holds(list.find(field:hero().pack, function(item)
    return items.record(item).rarity == "funcy:rare"
  end))
end)

t.case("the Lost Ring turns up again if it is left behind, and pays a lasting attribute", function()
  local field = with_quest("lost_ring")
  field:next_depth()
  fetch(field, lying(field, "lost_ring")[1])
  field:act("choose", { option = 1 })
  field:next_depth()
  t.equal({ field:hero().str, figures.attack(field:hero()), #lying(field, "lost_ring") }, { 2, 5, 0 })
end)

t.case("the score weighs depth, kills, gold and quests", function()
  local journey = { deepest = 7, kills = 40, gold = 300, quests = { a = "done", b = "failed" } }
  t.equal({ scores.of(journey, "died").score, scores.of(journey, "won").score }, { 1650, 2650 })
end)

t.case("an ended run adds a line to the scores and nothing to the profile; the menu reads the ten best back", function()
  local field = support.field(nil, { depth = 7, seed = 5 })
  field:data().journey.kills = 4
  field:arrange(function(floor, hero)
    floor:set_health(hero, 0)
  end)
  field:wait()
  local profile = {}
  local line = rl.campaigns:get("funcy:funcy").settle(profile, field:data().score, field.run.game.setup)["scores.txt"]
  t.equal({ line, profile }, { "depth=7 kills=4 score=740 gold=0 quests=0 outcome=died seed=5\n", {} })
  local file = ("depth=1 kills=0 score=100\r\n"):rep(12) .. "rubbish\nscore=many depth=2 kills=1\n\n" .. line
  local best = scores.best(file)
  t.equal({ #best, best[1].score, best[10].score }, { 10, 740, 100 })
  t.contains(t.start({ campaign = "funcy:funcy", menu = true, files = { ["scores.txt"] = file } }):screen(), "740")
  t.contains(t.start({ campaign = "funcy:funcy", menu = true }):screen(), "Nobody has gone down yet")
end)

t.case("the daily run has one seed all day and another the next; a typed seed is used as it is", function()
  local function begun(date, type, seed)
    local asked
    local game = { setup = { date = date } }
    game.profile = function()
      return {}
    end
    game.begin = function(_, setup)
      asked = setup
    end
    rl.scenes:get("funcy:menu").commands[type].apply(game, {}, { seed = seed })
    return asked.seed
  end
  t.equal({ begun("2026-01-31", "daily"), begun("2026-02-01", "daily") }, { 20260131, 20260201 })
  t.equal(begun("2026-01-31", "begin", 42), 42)
  local menu = t.start({ campaign = "funcy:funcy", menu = true })
  menu:input({ type = "type", digits = "4217" })
  t.contains(menu:screen(), "4217")
end)

t.case("the skilled bot clears a boss's floor of each theme, with every screen drawn", function()
  for _, theme in ipairs(rl.list("funcy:theme")) do
    local run, commands = t.start({ scenario = theme.bosses[1], seed = 1 }), 0
    run:play("funcy:skilled", 600, function()
      commands = commands + 1
      return commands % 10 == 1 and run:screen() == ""
    end)
    holds(run.game:outcome(), theme.id)
    run:screen()
  end
end)
