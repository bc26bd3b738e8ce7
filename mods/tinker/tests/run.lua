local armies = require("tinker.lib.run.armies")
local list = require("core.lib.list")
local nodes = require("core.lib.nodes")
local rl = require("riftloom")
local s = require("tinker.tests.support")
local scores = require("tinker.lib.run.scores")
local t = require("riftloom.test")

local function first(army)
  return army.squads[1].units[1]
end

t.case("floors keep the path rules and their act's weights", function()
  local weights = { { 40, 20, 15, 15, 10, 0 }, { 45, 15, 10, 20, 5, 5 }, { 50, 10, 5, 15, 5, 15 } }
  for act, shares in ipairs(require("tinker.tests.paths")(80)) do
    for index, name in ipairs({ "battle", "shop", "rest", "event", "treasure", "elite" }) do
      s.within(shares[name] or 0, weights[act][index] - 5, weights[act][index] + 5, name)
    end
  end
end)

t.case("a run opens with two squads, three spells and 60 mana, and runs differ", function()
  local variety = { {}, {}, {}, {} }
  for seed = 1, 8 do
    local run, army = s.run({ seed = seed })
    t.equal({ #army.squads, army.mana, army.max_mana, army.gold, armies.artifacts(army) }, { 2, 60, 60, 400, {} })
    for index, pair in ipairs({ "spark singe", "fireball lightning_bolt", "war_cry weaken" }) do
      t.contains(pair, army.spells[index]:sub(8))
    end
    for _, unit in ipairs(armies.units(army)) do
      assert(rl.get("tinker:unit", unit.type).basic, "not a basic unit")
    end
    for index, aspect in ipairs({ army.squads, army.factions, army.spells, run:data().map }) do
      variety[index][rl.fingerprint(aspect)] = true
    end
  end
  for _, prints in ipairs(variety) do
    assert(next(prints, (next(prints))), "every run is the same")
  end
end)

t.case("the map previews a fight, and is walked one link at a time", function()
  local run = s.run()
  local map = run:data().map
  t.equal(run.game:legal("travel"), { { type = "travel", node = 1 } })
  run:input({ type = "look", node = #map.nodes })
  local force = map.nodes[#map.nodes].force
  t.contains(run:screen(), #force.squads .. " squads, level 1")
  t.contains(run:screen():lower(), force.biome:sub(8))
  t.contains(run:screen():lower(), force.squads[1].faction:sub(8))
  t.contains(run:screen(), "Weak")
  run:play("tinker:skilled", 500, function(game)
    return game:scene() == "core:map" and #run:data().path == 1 and #game:legal("travel") > 0
  end)
  t.equal(#run.game:legal("travel"), #map.nodes[1].next)
  t.equal(run.game:check({ type = "travel", node = 1 }), "core:no_road")
  for _, name in ipairs({ "battle", "elite", "boss", "shop", "rest", "event", "treasure", "recruitment" }) do
    t.equal(nodes:get("tinker:" .. name).sprite, "core:nodes/" .. name:gsub("ment", ""))
  end
end)

t.case("a win pays gold and XP by kind, level and difficulty", function()
  for _, case in ipairs({
    { "battle", 1, "medium", 150, 75, 0 },
    { "battle", 10, "medium", 350, 175, 0 },
    { "battle", 1, "easy", 180, 75, 0 },
    { "battle", 1, "hard", 127, 75, 0 },
    { "elite", 5, "medium", 450, 225, 2 },
    { "boss", 3, "medium", 1200, 150, 3 },
  }) do
    local run, army = s.run({ difficulty = "tinker:" .. case[3] })
    s.visit(run, case[1], case[2])
    s.win(run)
    t.equal({ army.gold - 400, first(army).xp, #run:data().rewards }, { case[4], case[5], case[6] })
    t.contains(run:screen(), case[4] .. " gold")
  end
end)

t.case("a boss heals, restores mana, and offers a major artifact and a spell", function()
  local run, army = s.run()
  run:arrange(function()
    first(army).hp, army.mana = 1, 45
  end)
  s.visit(run, "boss", 3)
  s.win(run)
  run:submit({ type = "take", index = 1 })
  run:submit({ type = "take", index = 3 })
  assert(
    rl.get("tinker:artifact", army.artifacts[1]).major and army.gold < 1600,
    "no major artifact, or a bonus for lost health"
  )
  t.equal({ first(army).hp, army.mana, #army.spells }, { first(army).max_hp, 60, 4 })
end)

t.case("wounds, deaths and spent mana carry over, and a squad without a leader cannot march", function()
  local run, army = s.run()
  s.visit(run, "battle")
  run:arrange(function(game, data)
    local battle = require("tinker.lib.battle").open(game, data)
    battle:set_health(battle:squad(1), battle:health(battle:squad(1)) - battle:squad(1).units[1].hp - 5)
    data.mana = 12
  end)
  s.win(run)
  run:submit({ type = "skip" })
  t.equal({ #army.squads[1].units, first(army).max_hp - first(army).hp, army.mana }, { 4, 5, 12 })
  t.equal(run.game:check({ type = "travel", node = 1 }), "tinker:needs_leader")
  run:submit({ type = "open", scene = "tinker:hub" })
  run:input({ type = "appoint", squad = 1, dragged = { unit = first(army).id } })
  run:submit({ type = "leave" })
  t.equal(run.game:check({ type = "travel", node = 1 }), nil)
end)

t.case("a benched leader goes back by the crown", function()
  local run, army = s.run()
  local squad = army.squads[1]
  local leader, size = squad.leader, #squad.units
  run:submit({ type = "open", scene = "tinker:hub" })
  run:submit({ type = "bench", unit = leader })
  run:input({ type = "appoint", squad = 1, dragged = { unit = leader } })
  t.equal({ army.squads[1].leader, #army.squads[1].units }, { leader, size })
end)

t.case("a defeat ends the run, unless a squad was held back from a lesser fight", function()
  for _, case in ipairs({ { "battle", false, "defeat" }, { "battle", true }, { "boss", true, "defeat" } }) do
    local run = s.run()
    s.visit(run, case[1], 3)
    if case[2] then run:submit({ type = "withdraw", squad = 2 }) end
    s.lose(run)
    t.equal(run.game:outcome(), case[3])
    t.contains(run:screen(), case[3] and "Gold spent" or "reserves march on")
  end
end)

t.case("shops stock units, artifacts, scrolls and goods at their prices", function()
  local stalls = { 0, 0, 0 }
  for act, floor in ipairs({ 1, 4, 8 }) do
    local run = s.run()
    for _ = 1, 25 do
      s.visit(run, "shop", floor)
      local counts = { unit = 0, artifact = 0, spell = 0, goods = 0 }
      for _, offer in ipairs(run:data().offers) do
        local type = offer.reward.type:sub(8)
        local record = rl.get(offer.reward.type, offer.reward.id)
        local bands =
          { unit = { 50, 500 }, goods = { 100, 300 }, artifact = record.major and { 600, 1000 } or { 200, 400 } }
        local scrolls = { cheap = { 100, 150 }, mid = { 200, 350 }, expensive = { 500, 800 } }
        s.within(offer.price, unpack(bands[type] or scrolls[record.tier:sub(8)]))
        assert(act > 1 or not record.major, "a major artifact in the first act")
        counts[type] = counts[type] + 1
      end
      s.within(counts.unit, 4, 6)
      assert(counts.artifact <= 2 and counts.spell <= 2 and counts.goods == 5, "too much or too little stock")
      stalls[act] = stalls[act] + counts.artifact
      run:submit({ type = "leave" })
    end
  end
  assert(stalls[1] < stalls[3], "no more artifacts later")
  for names, band in pairs({
    ["goblin_raider skeleton_archer"] = { 50, 100 },
    ["knight archer wizard"] = { 150, 250 },
    ["ogre assassin paladin"] = { 300, 500 },
  }) do
    for name in names:gmatch("%S+") do
      s.within(rl.get("tinker:unit", "tinker:" .. name).price, band[1], band[2], name)
    end
  end
end)

t.case("purchases join the army, goods keep until used, and gold runs out", function()
  local run, army = s.run()
  s.visit(run, "shop")
  local offers = run:data().offers
  assert(list.sum(offers, function(offer)
    return offer.price
  end) > army.gold, "everything is affordable")
  run:arrange(function()
    army.gold, army.mana, first(army).hp = offers[1].price + 100 + 250 + 300, 40, 1
  end)
  for _, index in ipairs({ 1, #offers - 4, #offers - 2, #offers }) do
    run:submit({ type = "buy", index = index })
  end
  t.equal(
    { #armies.units(army), run.game:check({ type = "buy", index = 2 }) },
    { 11, "core:too_dear", { price = offers[2].price } }
  )
  run:submit({ type = "open", scene = "tinker:hub" })
  run:input({ type = "tab", index = 3 })
  t.contains(run:screen(), "Salve (1)")
  for _, goods in ipairs({ "salve", "supplies", "great_mana_crystal" }) do
    run:submit({ type = "use", goods = "tinker:" .. goods, squad = 1 })
  end
  t.equal({ first(army).hp, army.mana, army.goods }, { 26, 60, {} })
end)

t.case("a rest heals, recruits or trains, and gives no mana", function()
  for _, case in ipairs({
    { "medium", 1, { 10, 0, 10 } },
    { "easy", 1, { 5, 0, 10 } },
    { "hard", 1, { 12, 0, 10 } },
    { "medium", 2, { 21, 0, 11 } },
    { "medium", 3, { 21, 50, 10 } },
  }) do
    local run, army = s.run({ difficulty = "tinker:" .. case[1] })
    run:arrange(function()
      first(army).hp, army.mana = first(army).max_hp - 21, 5
    end)
    s.visit(run, "rest")
    run:submit({ type = "take", index = case[2] })
    if case[2] == 2 then
      run:submit({ type = "take", index = 3 })
      t.equal(run.game:scene(), "tinker:hub")
      run:submit({ type = "leave" })
    end
    t.equal({ first(army).max_hp - first(army).hp, first(army).xp, #armies.units(army) }, case[3])
    t.equal({ (run.game:scene()), army.mana }, { "core:map", 5 })
  end
end)

t.case("treasure is one of four things, with more gold in later acts", function()
  for floor, band in pairs({ [1] = { 150, 230 }, [8] = { 320, 400 } }) do
    local run, found = s.run(), {}
    for _ = 1, 30 do
      s.visit(run, "treasure", floor)
      local reward = run:data().rewards[1]
      found[reward.type] = reward.type ~= "core:xp" or reward.amount
      if reward.type == "core:gold" then s.within(reward.amount, band[1], band[2]) end
      run:submit({ type = "take", index = 1 })
    end
    t.equal(found, { ["core:gold"] = true, ["core:xp"] = 75, ["tinker:spell"] = true, ["tinker:artifact"] = true })
  end
end)

t.case("a commander is hired at a discount, or promoted at level 5", function()
  local run, army = s.run()
  run:arrange(function()
    army.gold, army.squads[1].units[2].level, army.squads[1].units[3].level = 5000, 5, 4
  end)
  s.visit(run, "recruitment")
  local offers = run:data().offers
  s.within(#offers - 1, 2, 3)
  s.within(offers[1].list_price, 3000, 5000)
  assert(offers[1].reward.ability ~= offers[2].reward.ability and offers[1].price ~= offers[2].price, "two alike")
  run:submit({ type = "buy", index = 1 })
  t.equal({ 5000 - army.gold, #army.squads[3].units, #run.game:legal("buy") }, { offers[1].list_price / 4, 1, 0 })
  s.visit(run, "recruitment")
  offers = run:data().offers
  t.equal(offers[1].price, offers[1].list_price / 2)
  t.equal(run.game:check({ type = "buy", index = #offers, target = 3 }), "tinker:too_green")
  run:submit({ type = "buy", index = #offers, target = 2 })
  t.equal({ #army.squads[1].units, army.squads[4].units[1].level }, { 4, 5 })
end)

t.case("the editor drags, swaps and arranges, with undo and redo", function()
  local run, army = s.run()
  run:submit({ type = "open", scene = "tinker:hub" })
  t.contains(run:screen(), "STR")
  local before, mover, other = rl.copy(army.squads), army.squads[1].units[2], army.squads[2].units[2]
  run:input({ type = "place", squad = 2, slot = other.slot, dragged = { unit = mover.id } })
  t.equal({ select(2, armies.find(army, mover.id)).id, select(2, armies.find(army, other.id)).id }, { 2, 1 })
  run:input({ type = "bench", dragged = { unit = mover.id } })
  run:submit({ type = "form", squad = 1, formation = "tinker:offensive" })
  t.equal({ #army.bench, first(army).slot, #run.game:legal("form") }, { 1, 2, 8 })
  local after = rl.copy(army.squads)
  for _, case in ipairs({ { "undo", before }, { "redo", after } }) do
    for _ = 1, 3 do
      run:submit({ type = case[1] })
    end
    t.equal({ army.squads, #run.game:legal(case[1]) }, { case[2], 0 })
  end
  run:arrange(function()
    first(army).xp = 400
  end)
  run:input({ type = "tab", index = 4 })
  for _, part in ipairs({ "10 of 40 units", "Nearly a level", "Bench", "Badgers" }) do
    t.contains(run:screen(), part)
  end
end)

t.case("a squad equips two different artifacts", function()
  local run, army = s.run()
  local bulwark, scope, drums = "tinker:iron_bulwark", "tinker:marksmans_scope", "tinker:echo_drums"
  run:arrange(function()
    army.artifacts = { bulwark, bulwark, scope, drums }
  end)
  run:submit({ type = "open", scene = "tinker:hub" })
  run:input({ type = "tab", index = 2 })
  for _, id in ipairs({ bulwark, bulwark, scope, drums }) do
    run:input({ type = "equip", squad = 1, dragged = { artifact = id } })
  end
  t.equal(army.squads[1].artifacts, { bulwark, scope })
  t.contains(run:screen(), "can carry no more")
  t.contains(run:screen(), "+1 Range")
  run:input({ type = "unequip", dragged = { artifact = scope, from = 1 } })
  t.equal(army.artifacts, { bulwark, drums, scope })
end)

t.case("the score counts every part of a run", function()
  for difficulty, score in pairs({ easy = 791, medium = 1055, hard = 1582 }) do
    local run, army = s.run({ difficulty = "tinker:" .. difficulty })
    run:arrange(function()
      army.stats.floors, army.stats.battles, army.stats.bosses, army.stats.earned, army.stats.kills = 3, 4, 1, 400, 3
    end)
    t.equal(scores.total(run.game), score)
  end
end)

t.case("the skilled bot wins ten floors, with a veteran army and a summary", function()
  local run, army = s.run({ difficulty = "tinker:easy" })
  run:play("tinker:skilled", 5000)
  t.equal({ run.game:outcome(), army.stats.floors, army.stats.bosses }, { "victory", 10, 3 })
  local _, level = list.best(armies.units(army), function(unit)
    return unit.level
  end)
  s.within(level, 7, 10, "the best level")
  s.within(#army.squads, 4, 5, "the number of squads")
  for _, part in ipairs({ "(" .. army.stats.champion.kills .. ")", "Most cast", army.stats.damage, army.stats.spent }) do
    t.contains(run:screen(), tostring(part))
  end
end)

t.case("each challenge changes the run", function()
  local options = { iron_man = "on", gauntlet = "on", single_commander = "on", pacifist_mage = "on" }
  local run = s.run({ options = options })
  run:arrange(function(game)
    for floor = 1, 10 do
      for _, node in ipairs(require("tinker.lib.run.floors").generate(game, floor).nodes) do
        assert(not list.contains({ "tinker:rest", "tinker:battle", "tinker:recruitment" }, node.type), node.type)
      end
    end
  end)
  s.visit(run, "battle")
  local armed = list.filter(run:data().squads[1].units, function(unit)
    return unit.stats.range > 0 and not unit.stats.magical
  end)
  t.equal({ armed, run:data().squads[1].range }, { {}, 4 })
end)

t.case("another mod's challenge has a switch of its own, even if it has the name of one of Tinker's", function()
  local is_on, run = require("tinker.lib.run.challenges").is_on, s.run({ options = { iron_man = "on" } })
  t.equal({ is_on(run.game, "tinker:iron_man"), is_on(run.game, "other:iron_man") }, { true, false })
end)

t.case("the army's screen and the Armory know which challenges are on", function()
  for _, is_on in ipairs({ true, false }) do
    local value = is_on and "on" or "off"
    local run = s.run({ options = { iron_man = value, single_commander = value, pacifist_mage = value } })
    run:submit({ type = "open", scene = "tinker:hub" })
    local screen = run:screen()
    t.equal({ screen:find("Disarmed") ~= nil, screen:find("Recruitment nodes") == nil }, { is_on, is_on })
    run:arrange(function(game)
      require("core.lib.party").open(game, armies.PARTY):push("core:event", { event = "tinker:abandoned_armory" })
    end)
    t.equal(run.game:check({ type = "choose", choice = "search" }), is_on and "tinker:armory.no_rest" or nil)
  end
end)

t.case("the menu shows the best scores, and the chosen difficulty", function()
  local profile = {}
  for _, score in ipairs({ 700, 900 }) do
    local result = { outcome = "defeat", score = score, floor = 4 }
    rl.campaigns:get("tinker:tinker").settle(profile, result, { difficulty = "tinker:hard", options = {} })
  end
  local run = t.start({ campaign = "tinker:tinker", menu = true, profile = profile })
  run:input({ type = "difficulty", id = "tinker:easy" })
  t.equal(profile.best[1].score, 900)
  t.contains(run:screen(), "Floor 4 on Hard")
  t.contains(run:screen(), "● Easy")
end)

t.case("a pacifist army has a Wizard in every squad, and keeps its leaders", function()
  for seed = 1, 20 do
    local _, army = s.run({ seed = seed, options = { pacifist_mage = "on" } })
    for _, squad in ipairs(army.squads) do
      t.equal({ squad.units[#squad.units].type, squad.leader }, { "tinker:wizard", squad.units[1].id })
    end
    for _, unit in ipairs(army.bench) do
      t.equal(require("tinker.lib.squads").stats(unit).magical, false)
    end
  end
end)
