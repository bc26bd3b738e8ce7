local list = require("core.lib.list")
local open_party = require("emblem.lib.run.party").open
local recruits = require("emblem.lib.recruits")
local rl = require("riftloom")
local skills = require("emblem.lib.skills")
local state = require("emblem.lib.run.state")
local support = require("emblem.tests.run.support")
local t = require("riftloom.test")
local units = require("emblem.lib.units")

local function with_roster(size, options)
  local run, kept = support.start({ options = options })
  run:arrange(function(game)
    while #kept.roster < size do
      table.insert(kept.roster, recruits.create(game, { class = "emblem:fighter" }))
    end
  end)
  return run, kept
end

local function opened(size, convoy)
  local run, kept = with_roster(size)
  run:arrange(function()
    for bag, goods in pairs(convoy or {}) do
      kept.convoy[bag] = goods
    end
  end)
  run:submit({ type = "open", scene = "emblem:roster" })
  return run, kept
end

local function first_item(category)
  return (list.find(rl.list("emblem:item"), function(item)
    return item.category == category
  end))
end

t.case("wounds, deaths, recruits and spent rewinds carry out of a battle", function()
  local run, kept = support.start()
  support.walk_to(run, "emblem:battle")
  local lord, other, stranger = rl.copy(kept.roster[1]), rl.copy(kept.roster[2]), nil
  run:arrange(function(game)
    stranger = recruits.create(game, { class = "emblem:archer" })
  end)
  lord.hp = 3
  support.win_battle(run, { survivors = { lord }, fallen = { other }, recruits = { stranger }, rewinds = 0 })
  t.equal({ kept.roster[1].hp, kept.roster[2].id, kept.fallen[1].id, kept.rewinds }, { 3, stranger.id, other.id, 0 })
  t.contains(run:screen(), "Isaude has fallen")
end)

t.case("a roster that fits deploys whole; a larger one is picked from, and the leader always goes", function()
  local small = with_roster(4)
  support.visit(small, "emblem:battle")
  t.equal(support.scene(small), "emblem:battle")

  local run, kept = with_roster(6)
  support.visit(run, "emblem:battle")
  local function toggle(index)
    return { type = "toggle", unit = kept.roster[index].id }
  end
  t.contains(run:screen(), "4 of 4")
  t.equal({ run.game:check(toggle(1)) }, { "emblem:run.leader_goes" })
  t.equal({ run.game:check(toggle(6)) }, { "emblem:run.field_full" })
  run:submit(toggle(2))
  run:submit(toggle(3))
  t.equal(run.game:check({ type = "march" }), "emblem:run.too_few")
  run:submit(toggle(6))
  run:submit({ type = "march" })
  local deployed = list.map(run:data().units, function(unit)
    return unit.side == "player" and unit.id or nil
  end)
  t.equal(deployed, { kept.roster[1].id, kept.roster[4].id, kept.roster[6].id })
end)

t.case("a deploy bonus raises both limits", function()
  local run = with_roster(7, { ranks = { ["emblem:deploy"] = 1 } })
  support.visit(run, "emblem:battle")
  t.equal({ run:data().least, run:data().most }, { 4, 5 })
end)

t.case("goods are equipped, traded and stored", function()
  local run, kept = opened(2)
  local lord, other = kept.roster[1], kept.roster[2]
  run:submit({ type = "equip", unit = lord.id, slot = 2 })
  run:submit({ type = "give", from = lord.id, bag = "weapons", slot = 1, to = state.CONVOY })
  t.equal({ lord.weapons[lord.equipped].id, kept.convoy.weapons[1].id }, { "emblem:steel_sword", "emblem:iron_sword" })
  run:input({ type = "pick", picked = { from = lord.id, bag = "items", slot = 1 } })
  t.contains(run:screen(), "Give to")
  run:input({ type = "order", command = { type = "give", from = lord.id, bag = "items", slot = 1, to = other.id } })
  t.equal({ #lord.items, #other.items }, { 0, 2 })
  local bad = { type = "give", from = lord.id, bag = "growths", slot = 1, to = other.id }
  t.equal(run.game:check(bad), "emblem:no_such_item")
end)

t.case("a new accessory sends the old one to the convoy", function()
  local run, kept = opened(2, { accessories = { { id = "emblem:crest" }, { id = "emblem:luck_charm" } } })
  local give = { type = "give", from = state.CONVOY, bag = "accessories", slot = 1, to = kept.roster[1].id }
  run:submit(give)
  run:submit(give)
  t.equal(kept.roster[1].accessories, { { id = "emblem:luck_charm" } })
  t.equal(kept.convoy.accessories, { { id = "emblem:crest" } })
end)

t.case("seals, scrolls and boosters are used up from the roster screen", function()
  local scroll, booster = first_item("scroll"), first_item("booster")
  local run, kept = opened(2, { items = { { id = scroll.id }, { id = booster.id }, { id = "emblem:master_seal" } } })
  local lord = kept.roster[1]
  local use, stats, known =
    { type = "use", from = state.CONVOY, slot = 1, unit = lord.id }, units.stats(lord), #skills.known(lord)
  run:submit(use)
  t.equal(#skills.known(lord), known + 1)
  run:submit(use)
  t.equal(rl.fingerprint(units.stats(lord)) == rl.fingerprint(stats), false)
  t.equal(run.game:check(use), "emblem:level_too_low")
  run:arrange(function()
    lord.level = 10
  end)
  run:submit(use)
  t.equal({ lord.level, units.class(lord).promoted_from, #kept.convoy.items }, { 1, "emblem:exile", 0 })
end)

t.case("a picked thing's dialog starts on the first choice that works, and a staff is not for the hand", function()
  local run, kept = opened(2, { items = { { id = "emblem:master_seal" } } })
  local lord, friend = kept.roster[1], kept.roster[2]
  run:arrange(function()
    lord.weapons = { lord.weapons[1], rl.copy(lord.weapons[1]), { id = "emblem:heal", uses = 3 } }
  end)
  local function pick(from, bag, slot)
    local ui = { picked = { from = from, bag = bag, slot = slot } }
    run:input({ type = "pick", picked = ui.picked })
    local focused = support.focused(require("emblem.lib.run.screen.roster").draw(run.game, ui))
    t.equal({ focused[1], #focused }, { "member_" .. lord.id, 2 })
    return { focused[2], run:screen():find("equips it") ~= nil }
  end
  t.equal(pick(lord.id, "weapons", 2), { "equip", true })
  t.equal(pick(lord.id, "weapons", 3), { "give_" .. friend.id, false })
  t.equal(pick(state.CONVOY, "items", 1), { "give_" .. lord.id, false })
end)

t.case("a full roster takes nobody until someone is dismissed, and lords stay", function()
  local run, kept = opened(state.economy.roster)
  local function recruit()
    run:arrange(function(game)
      open_party(game):grant(open_party(game):prize("ally"))
    end)
    return #kept.roster
  end
  t.equal(recruit(), state.economy.roster)
  t.equal(run.game:check({ type = "dismiss", unit = kept.roster[2].id }), "emblem:run.lords_stay")
  run:submit({ type = "dismiss", unit = kept.roster[3].id })
  t.equal({ #kept.roster, kept.convoy.weapons[1].id }, { state.economy.roster - 1, "emblem:iron_axe" })
  t.equal(recruit(), state.economy.roster)
end)

t.case("a reward asks who gets it, and refuses a weapon to one who cannot wield it", function()
  local run, kept = support.start()
  local offered = {
    { type = "emblem:goods", id = "emblem:killer_sword" },
    { type = "emblem:whetstone", id = "emblem:hit_whetstone" },
  }
  run:arrange(function(game)
    open_party(game):push("core:choice", { title = "Gifts", rewards = offered, take = 2 })
  end)
  t.equal(run.game:check({ type = "take", index = 1 }), "core:no_such_target")
  t.equal(run.game:check({ type = "take", index = 1, target = 2 }), "emblem:cannot_wield")
  for index = 1, 2 do
    run:input({ type = "aim", command = { type = "take", index = index } })
    t.contains(run:screen(), "For whom?")
    run:input({ type = "give", command = { type = "take", index = index, target = 1 } })
  end
  t.equal({ kept.roster[1].weapons[3].id, kept.roster[1].weapons[1].forged }, { "emblem:killer_sword", { hit = 1 } })
  t.equal(support.scene(run), "core:map")
end)
