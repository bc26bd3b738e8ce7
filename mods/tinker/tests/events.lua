local armies = require("tinker.lib.run.armies")
local rl = require("riftloom")
local s = require("tinker.tests.support")
local t = require("riftloom.test")

local function meet(event, prepare)
  local run, army = s.run()
  s.with_party(run, function(party)
    if prepare then prepare(army, party) end
    party:push("core:event", { event = "tinker:" .. event })
  end)
  return run,
    army,
    function(choice)
      run:screen()
      run:submit({ type = "choose", choice = choice })
      run:screen()
    end
end

local function equip(army)
  army.squads[1].artifacts = { "tinker:iron_bulwark" }
end

t.case("walking away changes nothing", function()
  local ways =
    { mercenary_camp = "pass", mysterious_shrine = "leave", traders_gamble = "decline", wounded_soldiers = "send_away" }
  for event, choice in pairs(ways) do
    local run, army, choose = meet(event)
    local before = rl.copy(army)
    choose(choice)
    t.equal({ army, (run.game:scene()) }, { before, "core:map" })
  end
end)

t.case("a mercenary is named, and hired or won in a duel that kills nobody", function()
  local run, army, choose = meet("mercenary_camp")
  local type = rl.get("tinker:unit", run:data().memory.ally.id)
  choose("hire")
  t.equal({ 400 - army.gold, #armies.units(army) }, { math.floor(type.price * 3 / 4), 11 })
  for _, is_won in ipairs({ true, false }) do
    run, army, choose = meet("mercenary_camp")
    t.contains(run:screen(), "L1")
    choose("challenge")
    t.equal({ #run:data().squads, run:data().squads[2].units[1].type }, { 2, type.id })
    s[is_won and "win" or "lose"](run)
    t.equal({ army.gold, #armies.units(army), army.squads[1].units[1].hp > 1 }, { 400, is_won and 11 or 10, is_won })
  end
end)

t.case("the armory gives artifacts or gold, and a search costs the next rest", function()
  local run, army, choose = meet("abandoned_armory")
  choose("search")
  s.within(#army.artifacts, 1, 2)
  for _, options in ipairs({ 0, 3 }) do
    s.visit(run, "rest")
    t.equal(#run:data().rewards, options)
  end
  army, choose = select(2, meet("abandoned_armory"))
  choose("grab")
  t.equal({ #army.artifacts, rl.get("tinker:artifact", army.artifacts[1]).major }, { 1, false })
  army, choose = select(2, meet("abandoned_armory"))
  choose("scrap")
  s.within(army.gold - 400, 150, 250)
end)

t.case("each prayer at the shrine has its price", function()
  local run, army, choose = meet("mysterious_shrine")
  local unit = army.squads[1].units[1]
  local hp = unit.hp
  t.equal(run.game:check({ type = "choose", choice = "wisdom" }), "tinker:nothing_equipped")
  choose("strength")
  t.equal({ unit.gains, unit.hp }, { { str = 1 }, hp - math.floor(hp / 5) })
  army, choose = select(2, meet("mysterious_shrine"))
  choose("protection")
  t.equal({ army.squads[2].units[3].gains, army.mana, army.max_mana }, { { arm = 1 }, 50, 50 })
  army, choose = select(2, meet("mysterious_shrine", equip))
  choose("wisdom")
  t.equal({ #army.spells, armies.artifacts(army) }, { 5, {} })
end)

t.case("scouts map the very floor that is played next, find a weakness, or bring gold", function()
  local run, army, choose = meet("scouting_report")
  choose("map")
  local map = rl.copy(army.next_map)
  run:submit({ type = "leave" })
  run:arrange(function(game)
    game:pop({})
  end)
  t.equal({ army.floor, run:data().map }, { 2, map })
  local second, _, study = meet("scouting_report")
  study("weakness")
  s.visit(second, "battle")
  local weakened = require("core.lib.list").filter(second:data().squads, function(squad)
    return squad.statuses and squad.statuses[1].id == "tinker:weaken"
  end)
  t.equal(#weakened, 1)
  army, choose = select(2, meet("scouting_report"))
  choose("cache")
  s.within(army.gold - 400, 100, 200)
end)

t.case("an ambush is small and pays little, unless a scout sees it", function()
  for type, expected in pairs({ knight = { "scramble", 2, 3, 2, 75, 85 }, ranger = { "form_up", 4, 6, nil, 150, 75 } }) do
    local run, army, choose = meet("ambush", function(own, party)
      for _, unit in ipairs(party:members()) do
        unit.type = "tinker:archer"
      end
      own.bench = { armies.recruit(party.game, "tinker:" .. type, 1) }
    end)
    t.equal(#run.game:legal("choose"), 1)
    choose(expected[1])
    s.within(#run:data().force.squads, expected[2], expected[3])
    t.equal(run:data().force.cap, expected[4])
    s.win(run)
    t.equal({ army.gold - 400, army.squads[1].units[1].xp, army.bench[1].xp }, { expected[5], expected[6], 0 })
  end
end)

t.case("the trader's box is major, minor or empty, and a trade gives another artifact", function()
  for roll, expected in pairs({ [30] = { true }, [31] = { false }, [80] = { false }, [81] = {} }) do
    local run, army, choose = meet("traders_gamble")
    run:force("core:campaign", { roll })
    choose("box")
    t.equal({ army.artifacts[1] and rl.get("tinker:artifact", army.artifacts[1]).major }, expected)
    t.equal(army.gold, 200)
  end
  local wary, kept, ask = meet("traders_gamble", equip)
  ask("trade")
  t.contains(wary:screen(), "Give it away")
  wary:submit({ type = "skip" })
  t.equal(armies.artifacts(kept), { "tinker:iron_bulwark" })
  local run, army, choose = meet("traders_gamble", equip)
  choose("trade")
  run:submit({ type = "take", index = 1 })
  assert(#armies.artifacts(army) == 1 and army.artifacts[1] ~= "tinker:iron_bulwark", "no trade")
end)

t.case("the wounded join at level 1 and half health, or thank you with an artifact", function()
  local _, army, choose = meet("wounded_soldiers", function(own)
    own.floor = 8
  end)
  choose("take_in")
  s.within(#armies.units(army), 12, 13)
  local unit = armies.find(army, army.next_id - 1)
  t.equal({ unit.level, unit.hp * 2 }, { 1, unit.max_hp })
  army, choose = select(2, meet("wounded_soldiers"))
  choose("share")
  t.equal({ army.gold, #army.artifacts }, { 300, 1 })
end)

t.case("a ley line gives mana up to the maximum", function()
  for mana, expected in pairs({ [10] = 35, [50] = 60 }) do
    local _, army, choose = meet("ley_line", function(own)
      own.mana = mana
    end)
    choose("draw")
    t.equal(army.mana, expected)
  end
end)
