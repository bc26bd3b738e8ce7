local arena = require("emblem_void.tests.arena")
local classes = require("emblem.lib.classes")
local forecasts = require("emblem.lib.forecasts")
local list = require("core.lib.list")
local rl = require("riftloom")
local t = require("riftloom.test")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")
local warps = require("emblem_void.lib.warps")

local function victims(events, boss)
  return list.map(t.events(events, "emblem:struck"), function(strike)
    return strike.striker == boss.id and strike.unit or nil
  end)
end

t.case("six face a level 27 boss, past Null Zones, with two Healing Voids and warps on the flanks", function()
  local fight = arena.as_written()
  local battle, boss = fight:battle(), fight:boss()
  t.equal({ #battle:side("player"), boss.level, boss.max_hp > 4 * fight:hero(1).max_hp }, { 6, 27, true })
  t.equal(#list.filter(battle:side("enemy"), units.is_object), 2)
  local path = terrain.grid(battle.data.map, "emblem:infantry"):path({ from = fight:hero(1).cell, to = boss.cell })
  t.equal(#list.filter(path, function(cell)
    return terrain.is(battle, cell, "null")
  end) >= 2, true)
  t.equal(#warps.on(battle.data.map), 3)
  t.contains(fight.run:screen(), "at 60% HP, it Rewinds to 80%")
end)

t.case("it stays where it is, and strikes at ranges 1 to 3", function()
  local fight = arena.bare()
  local centre = fight:boss().cell
  for x, strikes in pairs({ [7] = false, [8] = true, [9] = true, [10] = true }) do
    fight:put(fight:hero(1), x, 6)
    t.equal({ #victims(fight:end_turn(), fight:boss()) > 0, fight:boss().cell }, { strikes, centre })
    fight:clear_servants()
  end
end)

t.case("it sets its higher of STR and MAG against the lower of DEF and RES", function()
  local fight = arena.bare()
  local might = rl.get("emblem:weapon", "emblem_void:temporal_erasure").might
  fight:put(fight:hero(2), 11, 4)
  fight:put(fight:hero(6), 11, 8)
  for _, strength in ipairs({ -10, 10 }) do
    fight:arrange(function()
      fight:boss().gains.str = strength
    end)
    local mine = units.stats(fight:boss())
    for _, hero in ipairs({ fight:hero(2), fight:hero(6) }) do
      local theirs = units.stats(hero)
      local attack = forecasts.of(fight:battle(), fight:boss(), hero, 1).attack
      t.equal(attack.damage, math.max(mine.str, mine.mag) + might - math.min(theirs.def, theirs.res))
    end
  end
end)

t.case("it is outside the weapon triangle", function()
  local fight = arena.bare()
  fight:put(fight:hero(1), 10, 6)
  for _, weapon in ipairs({ "emblem:iron_sword", "emblem:iron_lance", "emblem:reaver_sword" }) do
    fight:arm(fight:hero(1), weapon)
    local forecast = forecasts.of(fight:battle(), fight:hero(1), fight:boss(), 1)
    t.equal({ forecast.attack.edge, forecast.counter.edge }, { 0, 0 })
  end
end)

t.case("it answers whoever hurt it most that turn, and then forgets", function()
  local fight = arena.bare()
  local boss, weakest, strongest = fight:boss(), fight:hero(1), fight:hero(3)
  fight:put(weakest, 10, 6)
  fight:put(strongest, 11, 5)
  fight:arrange(function(battle)
    weakest.hp = 200
    battle:set_health(boss, boss.hp - 9, weakest)
    battle:set_health(boss, boss.hp - 5, strongest)
    battle:set_health(boss, boss.hp - 5, strongest)
  end)
  t.contains(fight.run:screen(), "Grudge")
  t.equal(victims(fight:end_turn(), boss)[1], strongest.id)
  t.equal(victims(fight:end_turn(), boss)[1], weakest.id)
end)

t.case("promoted enemies arrive every 3 turns, and Lunatic brings the first wave forward", function()
  for difficulty, expected in pairs({ normal = { 3, 6 }, lunatic = { 1, 4, 7 } }) do
    local fight, turns = arena.bare({ difficulty = "emblem:" .. difficulty }), {}
    for turn = 1, 7 do
      local events = fight:end_turn()
      for _, arrival in ipairs(t.events(events, "emblem:arrived")) do
        turns[#turns + (turns[#turns] == turn and 0 or 1)] = turn
        t.equal(classes.is_promoted(units.class(fight:battle():unit(arrival.unit))), true)
      end
      t.equal(#t.events(events, "emblem:moved"), 0)
      fight:clear_servants()
    end
    t.equal(turns, expected)
  end
end)

t.case("it Rewinds from 60% to 80% exactly once", function()
  local fight = arena.bare()
  local boss = fight:boss()
  fight:wound(61)
  t.equal(boss.hp, math.floor(boss.max_hp * 61 / 100))
  fight:wound(60)
  t.equal({ boss.hp, boss.mind.phase }, { math.floor(boss.max_hp * 80 / 100), "observer" })
  fight:wound(60)
  t.equal({ boss.hp, boss.mind.phase }, { math.floor(boss.max_hp * 60 / 100), "unraveler" })
end)

t.case("the Rewind is announced, undoes even a lethal blow, and ends that combat", function()
  local fight = arena.bare()
  fight:put(fight:hero(1), 10, 6)
  fight:arm(fight:hero(1), "emblem:brave_sword", 5000)
  local events = fight:attack(fight:hero(1), fight:boss())
  t.equal({ #t.events(events, "emblem:struck"), arena.announced(events) }, { 1, { "rewind" } })
  t.equal({ fight:boss().hp, fight:boss().mind.phase }, { math.floor(fight:boss().max_hp * 80 / 100), "observer" })
  fight:arrange(function()
    units.refresh(fight:hero(1))
  end)
  fight:attack(fight:hero(1), fight:boss())
  t.equal(fight.run.game:outcome(), "victory")
end)

local function shatter(fight, y)
  fight:put(fight:hero(1), 10, y)
  fight:arm(fight:hero(1), "emblem:iron_sword")
  return fight:attack(fight:hero(1), fight:battle():unit_at(fight:cell(11, y)))
end

t.case("destroying a Healing Void halves its seven combat stats for this turn and the next", function()
  local fight = arena.bare({ voids = true })
  fight:arrange(function()
    fight:boss().gains.str = 1 - units.stats(fight:boss()).str % 2
  end)
  local whole, halved = units.stats(fight:boss()), {}
  for stat, value in pairs(whole) do
    halved[stat] = (stat == "hp" or stat == "mov") and value or math.floor(value / 2)
  end
  t.equal(arena.announced(shatter(fight, 4)), { "void_shatter" })
  for _, expected in ipairs({ halved, halved, whole }) do
    t.equal(units.stats(fight:boss()), expected)
    fight:end_turn()
  end
end)

t.case("a second shatter resets the timer, and does not halve again", function()
  local fight = arena.bare({ voids = true })
  local whole = units.stats(fight:boss()).def
  shatter(fight, 4)
  fight:end_turn()
  shatter(fight, 8)
  for _, expected in ipairs({ math.floor(whole / 2), math.floor(whole / 2), whole }) do
    t.equal(units.stats(fight:boss()).def, expected)
    fight:end_turn()
  end
end)
